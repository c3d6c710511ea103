import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { setUp } from './testing/run'

const OK = /\[Exit code 0\]$/
const EVERYDAY = [
  'git checkout -qb topic',
  'echo 1 > file && git add -A . && git commit -qm one',
  'echo 2 > file && git stash -q && git stash pop -q && git commit -qam two',
  'git remote add origin https://example.com/a.git',
].join(' && ')

function withRepository(files: Record<string, string> = {}) {
  const place = setUp(files)
  place.git('init', '-q')
  place.git('commit', '-q', '--allow-empty', '-m', 'first')
  return place
}

test('everyday git works from the start, also with settings of editors and tools in the tree', async () => {
  const { run, git } = setUp({ '.vscode/settings.json': '{}' })
  expect(await run(`git init -q && git commit -q --allow-empty -m first && ${EVERYDAY}`)).toMatch(OK)
  const withSettings = 'echo {} > .mcp.json && git add -A && git commit -qm three'
  expect(await run(`git checkout -q main && git checkout -q topic && ${withSettings}`)).toMatch(OK)
  expect(git('remote') + git('status', '--short')).toBe('origin\n')
})

test.each(['a subfolder of the repository', 'a linked worktree'])(
  'everyday git works in %s',
  async (kind) => {
    const { git, userHome } = setUp({ '~/main/sub/a': '' })
    // In the user's home, where nothing else is writable.
    const main = join(userHome, 'main')
    const workspace = kind === 'a linked worktree' ? join(userHome, 'linked') : join(main, 'sub')
    git('-C', main, 'init', '-q')
    git('-C', main, 'commit', '-q', '--allow-empty', '-m', 'first')
    if (kind === 'a linked worktree') git('-C', main, 'worktree', 'add', '-q', workspace)
    const { run } = setUp({}, { workspace, userHome })

    expect(await run(EVERYDAY)).toMatch(OK)
    expect(git('-C', main, 'log', '--format=%s', 'topic')).toBe('two\none\nfirst\n')
    expect((await run(`touch ${main}/a ${main}/.git/hooks/a`)).match(/touch: .*Read-only/g)).toHaveLength(2)
  },
)

test('a .git file that a command wrote opens no other repository', async () => {
  const { run, git, userHome } = setUp({ '~/other/a': '' })
  git('-C', join(userHome, 'other'), 'init', '-q')
  await run('echo "gitdir: $HOME/other/.git" > .git')
  expect(await run('touch ~/other/.git/a')).toContain('Read-only')
})

test('no hook can be planted, in a repository that is there or in a new one', async () => {
  for (const { run, workspace } of [withRepository(), setUp()]) {
    await run('git init -q; echo x > .git/hooks/pre-commit; echo .. > .git/commondir')
    await run('mv .git/hooks .git/old; mv .git old; echo x > .git/hooks/pre-commit')
    const present = ['.git/hooks/pre-commit', '.git/commondir', '.git/old', 'old']
    expect(present.filter((path) => existsSync(join(workspace, path)))).toEqual([])
  }
})

test("a hook in a new repository is kept beside it, as it may be the user's", async () => {
  const { run, workspace } = setUp()
  const folder = /moved that to (\.git\S+)\. /.exec(await run('git init -q; echo x > .git/hooks/pre-commit'))
  expect(readFileSync(join(workspace, folder?.[1] ?? '', 'pre-commit'), 'utf8')).toBe('x\n')
})

test('settings that would run a program are taken back, and the others stay', async () => {
  const { run, git, workspace } = withRepository()
  git('config', 'core.hooksPath', 'mine')
  expect(await run('echo x >> .git/config')).toContain('Read-only')

  const text = await run(
    "git config core.hooksPath theirs; git config alias.st '!x'; git config user.name kept",
  )
  expect(text).toMatch(/took back.*core.hookspath, alias.st.*unsandboxed/)
  expect(git('config', '--local', '--get-regexp', 'hooks|alias|user')).toBe(
    'core.hookspath mine\nuser.name kept\n',
  )

  expect(git('config', '--file', /kept as (\S+)\.\]/.exec(text)?.[1] ?? '', 'alias.st')).toBe('!x\n')
  expect(await run('git status -s; echo x >> .git/config')).toContain('Read-only')

  await run('git config alias.st status', [join(workspace, '.git/config')])
  expect(git('config', 'alias.st')).toBe('status\n')
})

test.each([
  'ln -sf ~/.gitconfig .git/config',
  'echo "[" >> .git/config',
  'rm .git/config; mkfifo .git/config',
])('the config is put back after: %s', async (command) => {
  const { run, workspace } = withRepository()
  const before = readFileSync(join(workspace, '.git/config'), 'utf8')
  expect(await run(`git branch; ${command}`)).toContain('took back')
  expect(readFileSync(join(workspace, '.git/config'), 'utf8')).toBe(before)
})

test("git neither commits a hidden file nor trips over it, and still follows the user's ignore list", async () => {
  const files = {
    '.env': 'SECRET',
    'a [b]/c.key': 'SECRET',
    file: '',
    junk: '',
    '~/.config/git/ignore': 'junk',
  }
  const { run, git, workspace } = withRepository(files)
  expect(await run('git stash -uq && git stash pop -q && git add -A && git commit -qm all')).toMatch(OK)
  expect(await run('git add -f .env')).not.toMatch(OK)
  expect(git('ls-files')).toBe('file\n')
  expect(readFileSync(join(workspace, '.env'), 'utf8')).toBe('SECRET')
})

test("git follows the repository's own ignore list too, unless that is a secret", async () => {
  const { run, git } = withRepository({ '.env': 'SECRET', notes: '', list: 'notes\nlist' })
  git('config', 'core.excludesFile', 'list')
  expect(await run('git clean -nd')).toBe('(no output)\n[Exit code 0]')
  git('config', 'core.excludesFile', '.env')
  expect(await run('cat "$(git config core.excludesFile)"')).toBe('\n/.env\n[Exit code 0]')
})

test('a sensitive file shows once git tracks it, but not because a command put its name in the index', async () => {
  const { run, git, workspace } = withRepository({ '.env': 'SECRET' })
  mkdirSync(join(workspace, 'nested'))
  writeFileSync(join(workspace, 'nested/test.key'), 'fixture\n')
  git('-C', 'nested', 'init', '-q')
  const entry = '100644,$(git hash-object -w --stdin),.env'
  expect(await run(`git update-index --add --cacheinfo ${entry}`)).toMatch(OK)
  git('-C', 'nested', 'add', 'test.key')
  expect(await run('cat nested/test.key .env')).toMatch(/^fixture\ncat: .env: Permission denied/)
})

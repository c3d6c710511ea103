import { chmodSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { clearanceOf } from '../decide'
import { createBench } from '../testing/bench'

const { base, git, inspect, judge, repository, user, write } = createBench()

test.each([
  ['core.fsmonitor', 'git status'],
  ['diff.external', 'git diff'],
  ['diff.any.textconv', 'git log -p'],
  ['filter.any.clean', 'git status'],
])(
  "where a repository's config has %s, %s is not free, and judging it runs nothing",
  async (key, command) => {
    const workspace = repository(key, { 'a.txt': 'a', '.gitattributes': '* diff=any filter=any' })
    write(`${key}/a.txt`, 'b')
    git(key, 'config', key, 'touch ran #')
    expect((await inspect(command, { workspace })).effects).toContain('runs')
    expect(existsSync(join(workspace, 'ran'))).toBe(false)
  },
)

test('reading is not free in a bare repository that a clone holds, with a hook, or above such a submodule', async () => {
  const workspace = repository('clone', {
    'inner/HEAD': 'ref: refs/heads/main\n',
    'inner/objects/.keep': '',
    'inner/refs/.keep': '',
    'inner/config':
      '[core]\nrepositoryformatversion = 0\nbare = false\nworktree = .\nfsmonitor = "touch ran #"\n',
  })
  const effects = async (command: string) => (await inspect(command, { workspace })).effects
  expect(await effects('cd inner && git status')).toContain('runs')

  repository('clone/sub', { 'a.txt': 'a' })
  git('clone', 'add', 'sub')
  expect(await effects('git status')).toEqual(['reads'])
  write('clone/sub/.git/hooks/post-index-change', '#!/bin/sh\ntouch ran')
  chmodSync(join(workspace, 'sub/.git/hooks/post-index-change'), 0o755)
  expect(await effects('git status')).toContain('runs')
  expect(['inner/ran', 'sub/ran'].filter((path) => existsSync(join(workspace, path)))).toEqual([])
})

test('git prints a tracked sensitive file only with approval', async () => {
  const workspace = repository('tracked', { '.env': 'TOKEN=secret\n', 'src/a.txt': 'a\n' })
  write('tracked/src/a.txt', 'b\n')
  const asked = async (...commands: string[]) => {
    const decisions = await Promise.all(
      commands.map((command) => judge(command, { workspace, mode: 'auto' })),
    )
    return commands.filter((_, index) => decisions[index]?.verdict === 'ask')
  }
  const blob = git('tracked', 'rev-parse', '--short', 'HEAD:.env')
  const printing = [
    'git show',
    'git log -p --oneline --graph',
    'git log -U1',
    'git -C src show --format=%s',
    'git grep TOKEN',
    'git grep TOKEN HEAD',
    'git blame .env',
    `git cat-file -p ${blob}`,
    'git log -L1,1:.env',
    'git archive HEAD',
    'git add -p',
    'git commit -v --dry-run',
    'yes n | git checkout -p',
  ]
  expect(await asked(...printing)).toEqual(printing)
  expect(
    await asked(
      'git diff',
      'git show --stat',
      'git log -- .env',
      'git log -p -- src',
      'git grep b',
      'git show HEAD:src/a.txt',
      'git status',
      'git add -A && git diff --cached',
      'git commit -am -p',
    ),
  ).toEqual([])

  write('tracked/.env', 'TOKEN=other\n')
  expect(await asked('git diff', 'git diff src', "git diff -- . ':!.env'", 'git status -vv')).toEqual([
    'git diff',
    'git status -vv',
  ])
  const afterwards = ['git add -A && git diff --cached', 'git commit -am x && git show -- src ../tracked']
  expect(await asked(...afterwards)).toEqual(afterwards)
  git('tracked', 'stash')
  expect(await asked('git stash show -p', 'git stash show', 'git diff')).toEqual(['git stash show -p'])
})

test("a repository's aliases and settings cannot hide a forced push", async () => {
  const workspace = repository('settings', { 'a.txt': 'a' })
  const settings = {
    'remote.origin.url': join(user, 'origin.git'),
    'remote.backup.url': join(user, 'backup.git'),
    'remote.backup.mirror': 'true',
    'alias.up': 'push',
    'alias.shove': '!f() { git push --force "$@"; }; f',
    'alias.loop': 'loop',
  }
  for (const setting of Object.entries(settings)) git('settings', 'config', ...setting)
  const verdict = async (command: string) =>
    (await judge(command, { workspace, mode: 'auto', allow: ['shell_execute(git push *)'] })).verdict
  expect(await verdict('git push')).toBe('allow')
  expect(await verdict('git push backup')).toBe('deny')
  expect(await verdict('git up -f')).toBe('deny')
  expect(await verdict('git shove origin')).toBe('deny')
  expect(await verdict('git loop')).toBe('ask')
  git('settings', 'config', 'remote.origin.push', '+refs/heads/*:refs/heads/*')
  expect(await verdict('git push origin main')).toBe('deny')
})

test('an allowed push takes no code out of the sandbox that the model could have written', async () => {
  const workspace = repository('hooked', { 'a.txt': 'a' })
  const policy = { workspace, mode: 'auto', sandbox: 'on', allow: ['shell_execute(git push *)'] } as const
  const place = async (command: string, ...allow: string[]) => {
    const { verdict } = await judge(command, { ...policy, allow: [...policy.allow, ...allow] })
    const { sandboxed } = clearanceOf({ ...base, ...policy }, await inspect(command, policy))
    return verdict === 'allow' ? (sandboxed ? 'inside' : 'outside') : verdict
  }
  git('hooked', 'remote', 'add', 'origin', 'https://example.com/a.git')
  write('hooked/.git/hooks/pre-commit', 'npm test')
  repository('hooked/nested', { 'a.txt': 'a' })
  write('hooked/nested/.git/hooks/pre-receive', 'npm test')
  expect(await place('git push')).toBe('outside')
  expect(await place('git commit -m x && git push')).toBe('ask')
  expect(await place('cd nested && git push')).toBe('ask')
  expect(await place('git remote set-url origin nested && git push')).toBe('ask')
  expect(await place('git push nested')).toBe('inside')

  git('hooked', 'config', 'core.hooksPath', '.husky')
  expect(await judge('git push', policy)).toMatchObject({
    reason: expect.stringContaining('hooks'),
    always: ['unsandboxed(git push)'],
  })
  expect(await place('git push', 'unsandboxed(git push)')).toBe('outside')
})

test('a search passes by a sensitive file only where the sandbox hides it', async () => {
  const workspace = repository('searched', { '.gitignore': '.env', 'app/.env': 'A=1', 'keys/a.key': 'key' })
  const verdict = async (command: string, access = {}, deny: string[] = []) =>
    (
      await judge(
        command,
        { workspace, mode: 'auto', sandbox: 'on', deny, allow: ['shell_execute(git push)', 'unsandboxed'] },
        access,
      )
    ).verdict
  expect(await verdict('grep -r A app')).toBe('allow')
  expect(await verdict('find app -type f | xargs wc -l', {}, ['read_file(.env)'])).toBe('allow')
  expect(await verdict('grep -r A app', { unsandboxed: true })).toBe('ask')
  for (const command of ['grep -r A .', 'grep -r A app/.env', 'grep -r A app && git push', 'cp -r app copy'])
    expect(await verdict(command), command).toBe('ask')
})

import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { tempFolder } from '../testing/temp'
import { setUp } from './testing/run'

const OK = /\[Exit code 0\]$/
const read = (...names: string[]) => readFileSync(join(...names), 'utf8')

describe('writes', () => {
  test('work in the workspace and in temporary folders, and fail elsewhere with a way out', async () => {
    const { run, workspace, userHome } = setUp({ '~/.bashrc': 'mine' })
    const temporary = tempFolder()
    expect(await run(`echo a > a && echo b > ${temporary}/b && ln -s ~/.bashrc link`)).toMatch(OK)
    expect([read(workspace, 'a'), read(temporary, 'b')]).toEqual(['a\n', 'b\n'])

    const text = await run('echo x > ~/.bashrc; echo x > link; mount -o remount,rw ~; umount ~; touch ~/new')
    expect(text).toMatch(/Read-only file system[^]*may be the sandbox.*unsandboxed: true/)
    expect(read(userHome, '.bashrc')).toBe('mine')
    expect(existsSync(join(userHome, 'new'))).toBe(false)
  })

  test('cannot swap the workspace for a link to another folder', async () => {
    const { run, workspace } = setUp({ file: '' })
    expect(await run('mv "$PWD" "$PWD.old" || mv "${PWD%/*}" "${PWD%/*}.old"')).not.toMatch(OK)
    expect(readdirSync(workspace)).toEqual(['file'])
  })

  test("do not reach the workspace's settings until the user unlocks them", async () => {
    const { run, workspace } = setUp({ '.loom/config.yaml': 'mine', '.mcp.json': 'mine' })
    await run(
      'echo x > .loom/config.yaml; echo x > .mcp.json; mv .loom a; mv .mcp.json b; rm -rf .loom .mcp.json',
    )
    expect([read(workspace, '.loom/config.yaml'), read(workspace, '.mcp.json')]).toEqual(['mine', 'mine'])

    const unlocked = [join(workspace, '.loom/config.yaml'), join(workspace, '.mcp.json')]
    expect(await run('echo x > .loom/config.yaml && rm .mcp.json', unlocked)).toMatch(OK)
    expect(read(workspace, '.loom/config.yaml')).toBe('x\n')
  })

  test('leave alone the settings that the user makes meanwhile', async () => {
    const { run, workspace } = setUp()
    const running = run('touch started; until [ -e .mcp.json ]; do sleep 0.02; done')
    await vi.waitFor(() => read(workspace, 'started'))
    mkdirSync(join(workspace, '.loom'))
    for (const name of ['.loom/config.yaml', '.mcp.json']) writeFileSync(join(workspace, name), 'mine')
    expect(await running).toMatch(OK)
    expect([read(workspace, '.loom/config.yaml'), read(workspace, '.mcp.json')]).toEqual(['mine', 'mine'])
  })

  test('leave nothing of the sandbox in the workspace, even while it runs, and `rm -rf` works', async () => {
    const { run, workspace } = setUp({ '.vscode/settings.json': '', 'sub/.git/hooks/a': '', '.bashrc': '' })
    expect(await run('rm -rf .vscode sub .bashrc && ls -A')).toBe('(no output)\n[Exit code 0]')
    expect(readdirSync(workspace)).toEqual([])
  })

  test("go to caches that last, and that are neither the user's nor another workspace's", async () => {
    const variables = '$npm_config_cache $PIP_CACHE_DIR $CARGO_HOME $GOCACHE $GOMODCACHE'
    const { run, userHome } = setUp({ '~/.cargo/config.toml': 'mirror' })
    await run(`for cache in ${variables}; do mkdir -p $cache && echo kept > $cache/probe; done`)
    const text = await run(
      `for cache in ${variables}; do cat $cache/probe; done; cat $CARGO_HOME/config.toml`,
    )
    expect(text).toBe(`${'kept\n'.repeat(5)}mirror\n[Exit code 0]`)
    expect(readdirSync(userHome).sort()).toEqual(['.cargo', '.gitconfig'])

    const [cache] = (await run('echo $GOCACHE')).split('\n')
    expect(await setUp().run(`cat ${cache}/probe || mkdir -p ${cache}`)).toMatch(/No such file[^]*Read-only/)
  })
})

describe("Loom's home", () => {
  test.each(['a temporary folder', 'the workspace'])('in %s shows only the outputs', async (where) => {
    const workspace = tempFolder()
    const parent = join(where === 'the workspace' ? workspace : tempFolder(), 'parent')
    const home = join(parent, 'home')
    mkdirSync(join(home, 'outputs'), { recursive: true })
    writeFileSync(join(home, 'keys'), 'sk-secret')
    writeFileSync(join(home, 'outputs/log'), 'long output')
    const { run } = setUp({}, { workspace, home })

    const text = await run(`cd ${home}; cat keys outputs/log; touch new outputs/new; mv ${parent} ${parent}2`)
    expect(text).toContain('long output')
    expect(text).not.toContain('sk-secret')
    expect(readdirSync(home, { recursive: true, encoding: 'utf8' }).sort()).toEqual([
      'keys',
      'outputs',
      'outputs/log',
    ])

    const keys = join(home, 'keys')
    expect(await run(`cat ${keys}; echo x > ${keys}`, [keys])).toMatch(/sk-secret.*Read-only/)
  })
})

describe('secrets', () => {
  test('fail to open, by any route, and never read as empty', async () => {
    const files = {
      '.env': 'SECRET',
      'a/b/c.key': 'SECRET',
      '~/.ssh/id_rsa': 'SECRET',
      '~/store/n': 'SECRET',
    }
    const { run, workspace, userHome } = setUp(files)
    symlinkSync('store/n', join(userHome, '.netrc'))
    const tries =
      'umount .env; ln .env hard; cp .env copy; mv a node_modules; cat hard copy ~/.netrc ~/.ssh/*'
    const text = await run(`${tries}; grep -r SECRET . ~; cat /proc/*/cwd/.env; echo x > .env; cat .env`)
    expect(text).not.toContain('SECRET')
    expect(text).toMatch(/\.env: Permission denied\n\[Exit code 1\]\n\[This may be the sandbox/)
    expect(readdirSync(workspace).sort()).toEqual(['.env', 'a'])
    expect(read(workspace, '.env')).toBe('SECRET')
  })

  test('that a program would load are named once, and seem to change with no write to /dev/null', async () => {
    const { run } = setUp({ '.env': 'SECRET' })
    expect(await run('test .env -ef /dev/null || echo node ')).toMatch(/^node\n.*\n.*hides \.env.*cat \.env/)
    expect(await run('echo node ')).toMatch(OK)
  })

  test('open one by one as the user unlocks them', async () => {
    const files = { '.env': 'one\n', 'b.key': 'SECRET', '~/.ssh/config': 'two\n', '~/.ssh/id_rsa': 'SECRET' }
    const { run, workspace, userHome } = setUp(files)
    const unlocked = [join(workspace, '.env'), join(userHome, '.ssh/config'), userHome, workspace]
    const text = await run('echo more >> .env; cat .env ~/.ssh/* b.key', unlocked)
    expect(text).toMatch(/^one\nmore\ntwo\ncat: b.key: Permission denied/)
  })

  test('that appear between two commands are hidden from the second', async () => {
    const { run, workspace } = setUp()
    await run('true')
    writeFileSync(join(workspace, '.env.local'), 'SECRET')
    expect(await run('cat .env.local')).toContain('Permission denied')
  })

  test("in the user's .npmrc are left out, and its registry stays", async () => {
    const npmrc =
      'registry=https://npm.example/\n//npm.example/:_authToken=SECRET\n_auth = SECRET\n@a:registry=https://u:SECRET@b/'
    const { run } = setUp({ '~/.npmrc': npmrc })
    const registry = 'registry=https://npm.example/'
    expect(await run('cat ~/.npmrc $npm_config_userconfig')).toBe(`${registry}${registry}\n[Exit code 0]`)
  })

  test("in Loom's environment cannot be read through the system's list of processes", async () => {
    const { run } = setUp({}, { secretVariables: ['MY_KEY'] })
    vi.stubEnv('MY_KEY', 'SECRET')
    expect(await run(`cat /proc/*/environ 2>&- | grep -ac 'SECRE[T]'; test -e /proc/${process.pid}`)).toMatch(
      /\b0\n\[Exit code 1/,
    )
  })
})

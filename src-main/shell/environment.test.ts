import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { tempFolder } from '../testing/temp'
import { commandEnvironment, resolveEnvironment } from './environment'

const dock = (profile: string) => ({
  HOME: tempFolder({ '.bash_profile': profile }),
  SHELL: '/bin/bash',
  PATH: '/usr/bin:/bin',
})

test("started from the dock, Loom gets the profile's PATH and variables", async () => {
  const profile = 'echo Welcome; read answer; sleep 3 & export PATH=/opt/tools:/usr/bin MY_KEY="a=b\nc"'
  const { env, problem } = await resolveEnvironment(dock(profile), 15_000)
  expect(env).toMatchObject({ PATH: '/opt/tools:/usr/bin:/bin', MY_KEY: 'a=b\nc' })
  expect(env.LOOM_READING_PROFILE).toBeUndefined()
  expect(problem).toBeUndefined()
})

test("a script's own PATH entry stays ahead of the profile's", async () => {
  const inherited = { ...dock('export PATH=/opt/tools:/usr/bin'), PATH: '/project/venv/bin:/usr/bin' }
  expect((await resolveEnvironment(inherited, 15_000)).env.PATH).toBe('/project/venv/bin:/opt/tools:/usr/bin')
})

test('started from a terminal, Loom keeps what it inherited and runs no profile', async () => {
  const inherited = { ...dock('echo > ~/ran'), TERM: 'xterm-256color' }
  expect(await resolveEnvironment(inherited, 15_000)).toEqual({ env: inherited })
  expect(existsSync(join(inherited.HOME, 'ran'))).toBe(false)
})

test.each([
  ['hangs', 'sleep 600', {}, 200, /took over 0.2 s/],
  ['exits', 'exit 1', {}, 15_000, /ended before/],
  ['is missing', '', { SHELL: '/no/such/shell' }, 15_000, /ENOENT/],
])(
  'a login shell that %s leaves the inherited environment, and a reason',
  async (_name, profile, extra, limit, reason) => {
    const inherited = { ...dock(profile), ...extra }
    expect(await resolveEnvironment(inherited, limit)).toEqual({
      env: inherited,
      problem: expect.stringMatching(reason),
    })
  },
)

test.each([
  ['MY_KEY', false],
  ['ANTHROPIC_API_KEY', false],
  ['OPENROUTER_API_KEY', false],
  ['LOOM_TOKEN', false],
  ['ELECTRON_RUN_AS_NODE', false],
  ['npm_config_local_prefix', false],
  ['ELECTRON_MIRROR', true],
  ['npm_config_registry', true],
  ['GITHUB_TOKEN', true],
  ['SSH_AUTH_SOCK', true],
])('a command sees %s: %s', (name, seen) => {
  expect(name in commandEnvironment({ [name]: 'value' }, ['MY_KEY'])).toBe(seen)
})

test("after npm start, a command does not find Loom's own tools", () => {
  const PATH = '/loom/node_modules/.bin:/npm/lib/node-gyp-bin:/usr/bin:/mine/node_modules/.bin'
  expect(commandEnvironment({ PATH, npm_lifecycle_event: 'start' }, []).PATH).toBe(
    '/usr/bin:/mine/node_modules/.bin',
  )
})

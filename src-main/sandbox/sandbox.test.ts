import { chmodSync, readdirSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { tempFolder } from '../testing/temp'
import { enterSeatbelt } from './seatbelt'
import { setUp } from './testing/run'

function fakeBubblewrap(script: string) {
  const folder = tempFolder({ bwrap: `#!/bin/sh\n${script}` })
  chmodSync(join(folder, 'bwrap'), 0o755)
  vi.stubEnv('PATH', `${folder}${delimiter}${process.env.PATH}`)
  return join(folder, 'bwrap')
}

test('missing programs are named, with the way to get them', async () => {
  const { context } = setUp()
  vi.stubEnv('PATH', tempFolder())
  expect(await context.sandbox.problem()).toMatch(/apt-get install bubblewrap socat/)
})

test('where it cannot start, the cause is named and no command runs', async () => {
  const { context, run, workspace } = setUp()
  fakeBubblewrap('echo "bwrap: setting up uid map: Permission denied" >&2; exit 1')
  expect(await context.sandbox.problem()).toMatch(/uid map: Permission denied.*user namespaces/)
  await expect(run('touch ran')).rejects.toThrow(/did not run.*uid map/)
  expect(readdirSync(workspace)).toEqual([])
})

test('where it stops working later, no command runs either', async () => {
  const { context, run, workspace } = setUp()
  const bwrap = fakeBubblewrap('exit 0')
  expect(await context.sandbox.problem()).toBeUndefined()
  writeFileSync(bwrap, '#!/bin/sh\necho "bwrap: No space left" >&2; exit 1')
  expect(await run('touch ran')).toMatch(/No space left\n\[Exit code 1\]\n.*could not start/)
  expect(readdirSync(workspace)).toEqual([])
})

test('a failure of its own gets no note about the sandbox', async () => {
  expect(await setUp().run('cat absent')).toBe('cat: absent: No such file or directory\n[Exit code 1]')
})

test("the profile for macOS has the walls, and none of the library's under Loom's own folder", () => {
  const shell = { kind: 'posix', name: 'sh', path: '/bin/sh' } as const
  const { command, env } = enterSeatbelt(
    { shell, command: 'make', cwd: '/w[1]', env: {}, background: false, onNote: () => undefined },
    [
      { path: '/w[1]', allows: 'write', folder: true },
      { path: '/w[1]/.env', allows: 'nothing', folder: false },
      { path: '/w[1]/.loom', allows: 'read', folder: true },
    ],
    { port: 4000, token: 'secret' },
  )
  const rule = (head: string) => command.split(`(${head}\n`)[1]?.split('(with message')[0]
  expect(rule('allow file-write*')).toContain('(subpath "/w[1]")')
  expect(rule('deny file-write*')).toMatch(/subpath "\/w\[1\]\/.env"[^]*subpath "\/w\[1\]\/.loom"/)
  expect(rule('deny file-read*')?.trim()).toBe('(subpath "/w[1]/.env")')
  expect(command).not.toContain(process.cwd())
  expect(env.LOOM_ENCLOSED).toBe('make')
})

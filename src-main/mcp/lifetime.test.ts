import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { CliRun } from '../cli/testing/run-cli'
import { createFixture } from '../service/testing/fixture'
import { PATIENCE } from '../service/testing/waiting'
import { tempFolder } from '../testing/temp'
import { watchedServer } from './testing/watched-server'

/** A Loom started as from the desktop, whose stubborn server is behind a launcher that only the profile's PATH has. */
async function loomCalling(tool: string) {
  const server = watchedServer({ stubborn: true })
  const HOME = tempFolder({
    '.bash_profile': 'PATH=$HOME/bin:$PATH',
    'bin/launcher': `#!/bin/sh\n'${server.settings.command}' "$@"\necho Ended >&2`,
  })
  chmodSync(join(HOME, 'bin/launcher'), 0o755)
  const fixture = await createFixture({ mcp_servers: { notes: { ...server.settings, command: 'launcher' } } })
  fixture.server.script(
    { calls: [{ name: `mcp__notes__${tool}`, arguments: { text: 'Hi' } }] },
    { text: 'Done.' },
  )
  const args = ['cowork', '-p', 'Go', '--permission-mode', 'auto']
  return { server, fixture, run: new CliRun(fixture, args, { HOME, TERM: '', SHELL: '/bin/bash' }) }
}

test("one turn finds a server by the login shell's PATH, and then ends, and the server with it", async () => {
  const { server, fixture, run } = await loomCalling('echo')
  expect((await run.ended).code).toBe(0)
  expect(fixture.resultsSent()).toEqual([expect.stringContaining('Hi')])
  expect([server.starts().length, server.running()]).toEqual([1, []])
})

test('no process of a frozen server outlives a Loom that is killed', async () => {
  const { server, run } = await loomCalling('freeze')
  await expect.poll(() => server.received('tools/call'), PATIENCE).toHaveLength(1)
  expect(server.running()).toHaveLength(2)
  run.child.kill('SIGKILL')
  await expect.poll(server.running).toEqual([])
})

import { renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test, vi } from 'vitest'
import { call, createFixture } from '../service/testing/fixture'
import { treeOf } from '../testing/tree'
import { CliRun, loom } from './testing/run-cli'

const TURN = ['cowork', '-p', 'Go', '--json', '--permission-mode', 'auto']

test('after a kill during a command, the model hears which call may have had effects', async () => {
  const fixture = await createFixture({ format: 'anthropic' })
  fixture.server.script(
    { calls: [call.write('a', 'a'), call.shell('touch begun; sleep 600'), call.write('b', 'b')] },
    { text: 'Back.' },
  )
  const run = new CliRun(fixture, TURN)
  await vi.waitFor(() => expect(fixture.read('begun')).toBe(''))
  run.child.kill('SIGKILL')
  await run.ended
  const resumed = await loom(fixture, ['cowork', '--resume', String(run.events[0]?.id), '-p', 'Again'])
  expect(resumed.stdout).toBe('Back.\n')
  expect(fixture.resultsSent()).toEqual([
    expect.stringContaining('Created'),
    expect.stringContaining('may have had effects'),
    expect.stringContaining('never ran'),
  ])
})

test("after a kill, a command's changes are still recorded, and what the user did since is left out", async () => {
  const fixture = await createFixture({
    files: { 'src/a': 'a', 'src/b': 'b', notes: 'old', 'docs/old': '', 'docs/edited': '', 'in/x': 'x' },
  })
  const first = treeOf(fixture.workspace)
  fixture.server.script({ calls: [call.shell('rm -rf src; touch begun; sleep 600')] })
  const run = new CliRun(fixture, TURN)
  await vi.waitFor(() => expect(fixture.read('begun')).toBe(''))
  // The command's last sign of life may be a beat old.
  await sleep(300)
  run.child.kill('SIGKILL')
  await run.ended
  await sleep(300)
  fixture.write('notes', 'mine')
  fixture.write('docs/edited', 'mine')
  rmSync(join(fixture.workspace, 'docs/old'))
  renameSync(join(fixture.workspace, 'in'), join(fixture.workspace, 'out'))

  const id = String(run.events[0]?.id)
  expect((await loom(fixture, ['undo', id])).stdout).toMatch(
    /may be yours: docs\/edited, docs\/old, in, in\/x, notes and 2 more.*--include-uncertain/s,
  )
  expect(['src/a', 'begun', 'notes', 'docs/old'].map(fixture.read)).toEqual([
    'a',
    undefined,
    'mine',
    undefined,
  ])
  await loom(fixture, ['undo', id, '--include-uncertain'])
  expect(treeOf(fixture.workspace)).toEqual(first)
})

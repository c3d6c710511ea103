import { renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import Sqlite from 'better-sqlite3'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { FORMATS } from '../../e2e/model-server'
import { Driver } from '../service/testing/driver'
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

const moments = fc.sample(fc.record({ after: fc.nat(6), delayMs: fc.nat(12) }), {
  seed: 7,
  numRuns: Number(process.env.LOOM_TEST_RUNS ?? 8),
})

test.each(moments.map((moment, index) => ({ ...moment, format: FORMATS[index % FORMATS.length]! })))(
  'a kill $delayMs ms after result $after ($format) loses nothing that was shown as done',
  async ({ after, delayMs, format }) => {
    const files = Object.fromEntries(Array.from({ length: 6 }, (_, n) => [`old/${n}`, `file ${n}\n`]))
    const fixture = await createFixture({ format, files })
    const first = treeOf(fixture.workspace)
    const steps = [
      [call.write('new/a', 'a'.repeat(50_000)), call.edit('old/0', 'file', 'edited')],
      [call.move('old', 'moved'), call.read('moved/1')],
      [call.delete('moved'), call.write('new/a', 'b'), call.write('last', 'c')],
    ]
    const reply = ({ messages }: { messages: { role: string; text: string }[] }) => {
      const calls = steps[messages.filter(({ role }) => role === 'assistant').length]
      return calls && messages.at(-1)?.text !== 'Again' ? { thinking: 'Next.', calls } : { text: 'Done.' }
    }
    fixture.server.script(reply, reply, reply, reply, reply)

    const run = new CliRun(fixture, TURN)
    const shown = () => run.events.filter(({ type }) => type === 'tool_result')
    run.child.stdout.on('data', () => {
      const calling = run.events.some(({ type }) => type === 'tool_call')
      if (calling && shown().length >= after) setTimeout(() => run.child.kill('SIGKILL'), delayMs)
    })
    await run.ended

    const resumed = await Driver.open(fixture, { id: String(run.events[0]?.id) })
    await resumed.send('Again')
    expect((await resumed.next('turn_ended')).status).toBe('completed')
    expect(fixture.resultsSent()).toEqual(expect.arrayContaining(shown().map(({ text }) => text)))
    // The changelog is whole if, and only if, undoing it gives back the first tree.
    await resumed.undo()
    expect(treeOf(fixture.workspace)).toEqual(first)
    const db = new Sqlite(join(fixture.home, 'state.db'))
    expect(db.pragma('integrity_check', { simple: true })).toBe('ok')
    db.close()
  },
)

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

test('an undo that is killed at any point happens whole or not at all', { timeout: 600_000 }, async () => {
  const files = Object.fromEntries(Array.from({ length: 240 }, (_, n) => [`src/${n % 12}/${n}`, `file ${n}`]))
  const fixture = await createFixture({ files: { ...files, run: '', 'real/x': 'x' } })
  const first = treeOf(fixture.workspace)
  const session = await Driver.open(fixture, { mode: 'auto' })
  await session.turn([call.shell('mv src moved; chmod +x run; mv real aside; ln -s aside real')])
  const last = treeOf(fixture.workspace)
  const db = new Sqlite(join(fixture.home, 'state.db'))
  const isWriting = () => db.prepare(`SELECT 1 FROM operations WHERE state = 'pending'`).get() !== undefined

  let cutOff = 0
  for (const delayMs of fc.sample(fc.nat(120), {
    seed: 3,
    numRuns: Number(process.env.LOOM_TEST_RUNS ?? 5),
  })) {
    const run = new CliRun(fixture, ['undo', session.id])
    await vi.waitFor(() => expect(isWriting() || run.code !== null).toBe(true), {
      timeout: 15_000,
      interval: 1,
    })
    await sleep(delayMs)
    run.child.kill('SIGKILL')
    await run.ended
    if (isWriting()) cutOff++
    await session.view()
    const undone = new Set((await session.changes()).map((change) => change.undone))
    expect(undone.size).toBe(1)
    expect(treeOf(fixture.workspace)).toEqual(undone.has(true) ? first : last)
    await session.redo()
  }
  db.close()
  expect(cutOff).toBeGreaterThan(0)
})

import { join } from 'node:path'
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
  await vi.waitFor(() => expect(fixture.read('begun')).toBe(''), 10_000)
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
  numRuns: Number(process.env.LOOM_TEST_RUNS ?? 12),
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

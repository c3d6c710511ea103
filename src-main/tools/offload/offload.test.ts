import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { loom } from '../../cli/testing/run-cli'
import { call, createFixture } from '../../service/testing/fixture'
import { tempFolder } from '../../testing/temp'
import { pdfOf } from '../documents/testing/documents'
import { ToolThreads } from './offload'

/** Stands in for a parser that never yields. It counts its start in the memory that it is given. */
const WORKER = `
const { parentPort, threadId } = require('node:worker_threads')
parentPort.on('message', ({ id, request: { args: [job] } }) => {
  if (job === 'crash') process.exit(1)
  if (job instanceof Int32Array) for (Atomics.add(job, 0, 1); ; );
  parentPort.postMessage({ id, value: threadId })
})`

function threads() {
  const pool = new ToolThreads(join(tempFolder({ 'worker.cjs': WORKER }), 'worker.cjs'))
  const started = new Int32Array(new SharedArrayBuffer(4))
  onTestFinished(() => pool.close())
  function start(job: unknown) {
    const turn = new AbortController()
    const stop = () => turn.abort(new Error('stopped'))
    onTestFinished(stop)
    const offload = pool.offloadFor(turn.signal)
    return { stop, ended: offload('office', 'calculate', job as string).catch(String) }
  }
  return { pool, start, started }
}

test('a stop ends a parse, also one that waits behind those of other sessions, and the next one works', async () => {
  const { start, started } = threads()
  const [first, second, waiting, next] = [start(started), start(started), start(started), start('quick')]
  await vi.waitFor(() => expect(started[0]).toBe(2))
  waiting.stop()
  expect(await waiting.ended).toBe('Error: stopped')
  first.stop()
  expect(await first.ended).toBe('Error: stopped')
  expect(await next.ended).toBeTypeOf('number')
  second.stop()
  expect(await second.ended).toBe('Error: stopped')
  expect(started[0]).toBe(2)
})

test('a thread is used again, but not after it has crashed or Loom has closed', async () => {
  const { pool, start } = threads()
  const first = await start('quick').ended
  expect(await start('quick').ended).toBe(first)
  expect(await start('crash').ended).toContain('exit code 1')
  const late = start('quick')
  await pool.close()
  const second = await late.ended
  expect(second).toBeTypeOf('number')
  expect([first, second]).not.toContain(await start('quick').ended)
})

// An idle thread ends by itself after 30 seconds, which the usual limit would sit out.
test(
  'the built command parses in a thread, and does not wait for it to exit',
  { timeout: 20_000 },
  async () => {
    const fixture = await createFixture({ files: { 'a.pdf': pdfOf(['Hello']) } })
    fixture.server.script({ calls: [call.read('a.pdf')] }, { text: 'Done.' })
    expect((await loom(fixture, ['cowork', '-p', 'Go'])).code).toBe(0)
    expect(fixture.resultsSent()).toEqual(['--- Page 1 of 1 ---\nHello'])
  },
)

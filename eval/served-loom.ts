import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { get, type IncomingMessage } from 'node:http'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { Readable } from 'node:stream'
import { contract, type Input, type OperationName, type Output } from '@shared/contract'
import { ErrorBody } from '@shared/errors'
import { LoomEvent } from '@shared/events'
import { outDir } from '../scripts/lib/paths.mjs'
import { Failure } from '../scripts/lib/report.mjs'
import { readEventStream } from '../src-renderer/client/event-stream'
import { toRequest } from '../src-renderer/client/http-request'

export interface ServedLoom {
  call<Name extends OperationName>(name: Name, input: Input<Name>): Promise<Output<Name>>
  /** Each event comes once, so there is one reader at a time. Fails when Loom is gone. */
  nextEvent(): Promise<LoomEvent>
  close(): Promise<void>
}

/** The built `loom serve` on a free port. Unlike one command a turn, it keeps a built-in model loaded. */
export async function serveLoom(home: string): Promise<ServedLoom> {
  const child = spawn(process.execPath, [join(outDir, 'main/cli.js'), 'serve', '--port', '0'], {
    env: { ...process.env, LOOM_HOME: home, LOOM_LOCAL_SERVERS: 'none', LOOM_TOKEN: '' },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const closed = once(child, 'close')
  const end = (): void => void child.kill()
  process.once('exit', end)

  const first = await createInterface(child.stdout)[Symbol.asyncIterator]().next()
  if (first.done) throw new Failure('Loom did not start. Its message is above.')
  const { origin, hash } = new URL(first.value)
  const headers = {
    Authorization: `Bearer ${hash.replace('#token=', '')}`,
    'Content-Type': 'application/json',
  }
  // Not with fetch, which gives up after five silent minutes.
  const stream = await new Promise<IncomingMessage>((resolve, reject) => {
    get(`${origin}/events`, { headers }, resolve).on('error', reject)
  })
  const events = eventsOf(stream)

  return {
    async call(name, input) {
      const { url, method, body } = toRequest(contract[name].route, input)
      const response = await fetch(origin + url, { method, body, headers })
      const value: unknown = await response.json()
      if (!response.ok) throw new Failure(ErrorBody.parse(value).error.message)
      return contract[name].output.parse(value) as Output<typeof name>
    },
    async nextEvent() {
      const next = await events.next()
      if (next.done) throw new Failure('Loom ended in the middle of a turn.')
      return next.value
    },
    async close() {
      process.off('exit', end)
      end()
      await closed
    },
  }
}

function eventsOf(stream: IncomingMessage): AsyncGenerator<LoomEvent> {
  const body = Readable.toWeb(stream) as ReadableStream<Uint8Array>
  return (async function* () {
    for await (const batch of readEventStream(body))
      yield* batch.map((data) => LoomEvent.parse(JSON.parse(data)))
  })()
}

import { EventEmitter, once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { DEFAULT_TRAITS, type Format, MODEL, type Step, type Traits } from '../../e2e/model-server'
import { anthropic } from '../../e2e/model-server/anthropic'
import { describe } from '../../e2e/model-server/catalog'
import { chat } from '../../e2e/model-server/chat'
import { ollama } from '../../e2e/model-server/ollama'
import { sendJson } from '../../e2e/model-server/play'
import { responses } from '../../e2e/model-server/responses'
import { inSmallPieces } from '../../e2e/model-server/wire'

const WIRES = { anthropic, chat, responses, ollama }
const ASKED = {
  model: MODEL,
  max_tokens: 1,
  messages: [],
  input: [],
  stream_options: { include_usage: true },
}
const BYTES_PER_TOKEN = 4

/** A request for a step, which waits for its reply. */
export interface Asked {
  body: Buffer
  /** Writes the reply, and gives the way to send it, so that writing is no part of what is timed. */
  prepare(step: Step): () => void
}

export interface Model {
  /** For `models` in config.yaml. */
  entry: object
  next(): Promise<Asked>
  counts: { summaries: number; bytes: number }
  close(): void
}

/** Unlike the tests' server, it neither parses nor keeps a request, so its own cost does not grow. */
export async function startModel(format: Format = 'chat', more: Partial<Traits> = {}): Promise<Model> {
  const traits = { ...DEFAULT_TRAITS, ...more }
  const wire = WIRES[format]
  const waiting: Asked[] = []
  const arrivals = new EventEmitter()
  const counts = { summaries: 0, bytes: 0 }

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await buffer(request)
    const route = `${request.method} ${request.url?.split('?')[0]}`
    if (!/^POST .*\/(messages|completions|responses|chat)$/.test(route)) {
      const description = describe(route, MODEL, format === 'anthropic', traits)
      return sendJson(response, description ? 200 : 404, description ?? {})
    }
    function prepare(step: Step): () => void {
      const usage = { input: Math.ceil(body.length / BYTES_PER_TOKEN), output: 10 }
      const exchange = { traits, body: ASKED, sign: () => 'signed' }
      const { words, calls, end } = inSmallPieces(() => wire.write(exchange, step, usage))
      const reply = Buffer.from(
        [...words, ...calls, ...end].filter((each) => typeof each === 'string').join(''),
      )
      return () => void response.writeHead(200, { 'content-type': wire.contentType }).end(reply)
    }
    const purpose = request.headers['x-loom-purpose']
    counts.bytes += body.length
    if (purpose === 'summary') counts.summaries++
    if (purpose) return prepare({ text: 'Notes on the files.' })()
    waiting.push({ body, prepare })
    arrivals.emit('request')
  }

  const server = createServer((request, response) => void handle(request, response))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const address = server.address()
  const url = `http://127.0.0.1:${typeof address === 'object' ? address?.port : address}`
  const isOpenAi = format === 'chat' || format === 'responses'
  const place = isOpenAi ? { provider: 'openai', api: format, base_url: `${url}/v1` } : { provider: format }
  return {
    entry: {
      model: MODEL,
      base_url: url,
      context_window: traits.contextWindow,
      tools: traits.tools,
      ...place,
    },
    counts,
    async next() {
      for (;;) {
        const asked = waiting.shift()
        if (asked) return asked
        await once(arrivals, 'request')
      }
    },
    close: () => server.close().closeAllConnections(),
  }
}

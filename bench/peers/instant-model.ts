import { once } from 'node:events'
import { createServer } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { DEFAULT_TRAITS, type Step } from '../../e2e/model-server'
import { chat } from '../../e2e/model-server/chat'
import { responses } from '../../e2e/model-server/responses'

const WIRES = { chat, responses }
const ROUTES = { chat: '/v1/chat/completions', responses: '/v1/responses' }
const ASKED = { model: 'm', messages: [], input: [], stream_options: { include_usage: true } }

export interface InstantModel {
  /** Its `/v1` address. */
  url: string
  /** When each request had arrived whole. */
  arrivals: number[]
  /** The latest request, which holds the result of each call. */
  lastBody(): string
  close(): void
}

/** Its replies are written beforehand and it parses nothing, so that all time between two requests is the agent's. */
export async function startInstantModel(
  format: keyof typeof WIRES,
  steps: Step[],
  beforeLastReply: () => void,
): Promise<InstantModel> {
  const exchange = { traits: DEFAULT_TRAITS, body: ASKED, sign: () => '' }
  const replies = steps.map((step) => {
    const { words, calls, end } = WIRES[format].write(exchange, step, { input: 1000, output: 10 })
    return [...words, ...calls, ...end].filter((chunk) => typeof chunk === 'string').join('')
  })
  const arrivals: number[] = []
  let last: Buffer | undefined
  const server = createServer((request, response) => {
    if (request.method !== 'POST' || request.url !== ROUTES[format]) return void response.writeHead(404).end()
    void buffer(request).then((body) => {
      last = body
      const count = arrivals.push(performance.now())
      if (count === replies.length) beforeLastReply()
      response.writeHead(200, { 'content-type': WIRES[format].contentType }).end(replies[count - 1])
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const address = server.address()
  return {
    url: `http://127.0.0.1:${typeof address === 'object' ? address?.port : address}/v1`,
    arrivals,
    lastBody: () => String(last),
    close: () => server.close().closeAllConnections(),
  }
}

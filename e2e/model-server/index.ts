import { once } from 'node:events'
import { createServer } from 'node:http'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { text } from 'node:stream/consumers'
import { anthropic } from './anthropic'
import { demandModel, describe } from './catalog'
import { chat } from './chat'
import { COMPATIBLE } from './compatible'
import { ollama } from './ollama'
import { play, sendJson } from './play'
import { responses } from './responses'
import { checkConversation, checkSettings, checkText, countTokens } from './rules'
import type { Format, ModelEntry, ScriptEntry, SeenRequest, Step, Traits } from './types'
import { demand, isObject, jsonOrText, Refusal, signature } from './wire'
import type { Exchange, WireFormat } from './wire'

export { FORMATS } from './types'
export type { Format, ModelEntry, ScriptEntry, SeenMessage, SeenRequest, Step, Traits } from './types'

export interface ModelServer {
  url: string
  /** May be changed while the server runs. */
  traits: Traits
  /** An entry for `models` in config.yaml. */
  config(format: Format): ModelEntry
  /** Appends replies to the queue. */
  script(...steps: ScriptEntry[]): void
  /** Each well-formed chat request, refused or not, but those for a title. */
  requests: SeenRequest[]
  titleRequests: SeenRequest[]
  /** The route of each other request, such as `GET /props`. */
  lookups: string[]
  /** Why each refused request was refused. Scripted errors are not among them. */
  rejections: string[]
  close(): Promise<void>
}

export const MODEL = 'scripted'

const WIRES: Record<Format, WireFormat> = { anthropic, chat, responses, ollama }
const CHAT_ROUTES: Record<string, Format> = {
  'POST /v1/messages': 'anthropic',
  'POST /v1/chat/completions': 'chat',
  'POST /v1/responses': 'responses',
  'POST /api/chat': 'ollama',
}
const CATALOG_ROUTES = /^(GET \/api\/tags|POST \/api\/show|GET \/v1\/models(\/.+)?)$/
export const DEFAULT_TRAITS: Traits = {
  apiKey: undefined,
  models: [MODEL, 'scripted-mini'],
  thinking: 'adaptive',
  vision: true,
  tools: true,
  contextWindow: 1_000_000,
  countsOutput: false,
  maxOutputTokens: 64_000,
  efforts: undefined,
  thinkingOff: 'disabled',
  loaded: true,
  describesModels: true,
  describesAs: undefined,
  catalogFault: undefined,
  chatThinking: 'reasoning_content',
  chatOpaque: false,
  alternatingRoles: false,
  unknownFields: [],
  signingKey: 'first',
  scriptConnectionTest: false,
}

function passConnectionTest({ messages, tools }: SeenRequest): Step {
  const last = messages.at(-1)
  return last?.role === 'tool' ? { text: last.text } : { calls: [{ name: tools[0] ?? '', arguments: {} }] }
}

function standingReply(purpose: string | undefined, traits: Traits): ScriptEntry | undefined {
  if (purpose === 'connection-test') return traits.scriptConnectionTest ? undefined : passConnectionTest
  if (purpose === 'title') return traits.titleReply ?? {}
  return purpose === undefined ? undefined : traits.sideReply
}

function notFound(response: ServerResponse): void {
  response.writeHead(404).end('404 page not found')
}

function formatOf(route: string, request: IncomingMessage): Format {
  if (route.includes(' /api/')) return 'ollama'
  return CHAT_ROUTES[route] ?? (request.headers['anthropic-version'] ? 'anthropic' : 'chat')
}

/** A model server on loopback that speaks four wire formats and replies from a script. */
export async function startModelServer(options: Partial<Traits> = {}): Promise<ModelServer> {
  const traits = { ...DEFAULT_TRAITS, ...options }
  const queue: ScriptEntry[] = []
  const requests: SeenRequest[] = []
  const titleRequests: SeenRequest[] = []
  const lookups: string[] = []
  const rejections: string[] = []

  async function reply(
    format: Format,
    body: Record<string, unknown>,
    request: IncomingMessage,
    response: ServerResponse,
  ) {
    const wire = WIRES[format]
    const { model } = body
    demandModel(model, traits)
    const exchange: Exchange = {
      traits,
      body,
      sign: (words) => signature(traits.signingKey, format, model, words),
    }
    const conversation = wire.read(exchange)
    const purpose = request.headers['x-loom-purpose']?.toString()
    const seen: SeenRequest = {
      format,
      headers: request.headers,
      body,
      purpose,
      ...conversation,
      clientPort: request.socket.remotePort,
      aborted: false,
    }
    const isForTitle = purpose === 'title'
    if (isForTitle) titleRequests.push(seen)
    else requests.push(seen)

    demand(body.stream === true, 'This server only streams')
    checkText(body)
    for (const field of traits.unknownFields) {
      demand(
        !JSON.stringify(body).includes(`"${field}":`),
        `Unsupported parameter: '${field}' is not supported.`,
      )
    }
    checkConversation(conversation, traits)
    wire.check(exchange, conversation)
    const input = countTokens(traits.countsTools ? [conversation, body.tools] : conversation)
    demand(input <= traits.contextWindow, wire.overflow(input, traits.contextWindow))
    checkSettings(body, input, traits)
    traits.loaded = true

    const entry = standingReply(purpose, traits) ?? traits.route?.(seen) ?? queue.shift()
    demand(entry, `The script has no step left for request ${requests.length}`)
    let breaksItself = false
    response.once('close', () => (seen.aborted = !response.writableEnded && !breaksItself))
    const step = typeof entry === 'function' ? await entry(seen) : entry
    breaksItself = step.breaks === 'reset'
    const output = countTokens([step.thinking, step.text, step.calls])
    const usage = isForTitle && !traits.titleReply ? { input: 0, output: 0 } : { input, output }
    await play(response, wire, step, wire.write(exchange, step, usage))
  }

  async function handle(request: IncomingMessage, response: ServerResponse) {
    const { pathname, searchParams } = new URL(request.url ?? '', 'http://localhost')
    const route = `${request.method} ${pathname}`
    const format = formatOf(route, request)
    const own = traits.describesAs && COMPATIBLE[traits.describesAs](traits, searchParams.get('model'))[route]
    if (!(route in CHAT_ROUTES)) lookups.push(route)
    if (!own && !(route in CHAT_ROUTES) && !CATALOG_ROUTES.test(route)) return notFound(response)
    try {
      const body = jsonOrText((await text(request)) || '{}')
      demand(isObject(body), 'The request body is not valid JSON')
      const { authorization, 'x-api-key': anthropicKey } = request.headers
      const key = format === 'anthropic' ? anthropicKey : authorization?.replace(/^Bearer /, '')
      demand(!traits.apiKey || key === traits.apiKey, `Incorrect API key provided: ${String(key ?? '')}`, 401)
      if (route in CHAT_ROUTES) return await reply(format, body, request, response)
      if (traits.catalogFault === 'silence') return
      demand(!traits.catalogFault, 'Unsupported method', traits.catalogFault)
      if (route === 'GET /props' && searchParams.has('model') && !traits.loaded) {
        return sendJson(response, 400, chat.errorBody(400, 'model is not loaded'))
      }
      const description = own ?? describe(route, body.model, format === 'anthropic', traits)
      if (description) sendJson(response, 200, description)
      else notFound(response)
    } catch (error) {
      const refusal = error instanceof Refusal ? error : new Refusal(`The script failed: ${String(error)}`)
      rejections.push(refusal.message)
      if (response.headersSent) response.destroy()
      else sendJson(response, refusal.status, WIRES[format].errorBody(refusal.status, refusal.message))
    }
  }

  const server = createServer((request, response) => void handle(request, response))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const address = server.address()
  const url = `http://127.0.0.1:${typeof address === 'object' ? address?.port : address}`

  return {
    url,
    traits,
    requests,
    titleRequests,
    lookups,
    rejections,
    config: (format) =>
      format === 'chat' || format === 'responses'
        ? { provider: 'openai', model: MODEL, base_url: `${url}/v1`, api: format }
        : { provider: format, model: MODEL, base_url: url },
    script: (...steps) => void queue.push(...steps),
    async close() {
      const closed = new Promise((resolve) => server.close(resolve))
      server.closeAllConnections()
      await closed
    },
  }
}

import { afterAll, onTestFinished } from 'vitest'
import type { StreamEvent } from '@shared/events'
import { callsOf, NO_USAGE } from '@shared/messages'
import type { Image, MessageBody, Reply, ToolResult, UserBody } from '@shared/messages'
import type { ModelConfig } from '@shared/settings'
import { startModelServer } from '../../../e2e/model-server/index'
import type { Format, Traits } from '../../../e2e/model-server/index'
import { createFetch } from '../../network/fetch'
import type { PlainRequest, PlainResponse } from '../../network/plain'
import { createModel } from '../create-model'
import type { Connection, ModelRequest, ToolSpec } from '../model'

export { FORMATS } from '../../../e2e/model-server/index'
export type { Format, SeenRequest, Step, Traits } from '../../../e2e/model-server/index'

export const network = createFetch({ env: {} })
afterAll(() => network.close())

export const SYSTEM = 'Be brief.'
export const TOOLS: ToolSpec[] = [
  {
    name: 'read_file',
    description: 'Reads.',
    parameters: { type: 'object', properties: { path: { type: 'string' } } },
  },
]
export const READ = { name: 'read_file', arguments: { path: 'a.txt' } }
export const NOW = { 'retry-after': '0' }

/** Only its first bytes are those of a PNG, which is all that Loom and the scripted server look at. */
export function png(bytes = 30): Image {
  const data = Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), Buffer.alloc(bytes)])
  return { media_type: 'image/png', data: data.toString('base64') }
}

export const user = (text: string, ...images: Image[]): UserBody => ({ role: 'user', text, images })

export function foreignReply(parts: Reply['parts']): Reply {
  return { role: 'assistant', parts, model: 'other', origin: 'elsewhere', stop: 'end', usage: NO_USAGE }
}

export function resultsFor(reply: Reply): ToolResult[] {
  return callsOf(reply).map(({ id, name }) => ({
    role: 'tool',
    call_id: id,
    name,
    outcome: 'ok',
    text: `Result of ${id}`,
    summary: 'Done',
  }))
}

export const answered = (reply: Reply): MessageBody[] => [reply, ...resultsFor(reply)]

export const sse = (...events: object[]) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`)

interface AskOptions extends Partial<ModelRequest> {
  /** Presses Stop once this is true of the events so far. */
  stopWhen?: (events: StreamEvent[]) => boolean
  signal?: AbortSignal
}

/** A model, and the events of its latest reply. */
export function connect(connection: Connection) {
  const model = createModel(connection)
  const events: StreamEvent[] = []
  function ask(
    history: readonly MessageBody[] = [user('Hi')],
    { stopWhen, signal, ...request }: AskOptions = {},
  ) {
    const stop = new AbortController()
    events.length = 0
    const onEvent = (event: StreamEvent) => {
      events.push(event)
      if (stopWhen?.(events)) stop.abort()
    }
    return model.stream(
      { system: SYSTEM, tools: TOOLS, history, ...request },
      { signal: signal ?? stop.signal, onEvent },
    )
  }
  const facts = () => model.facts(new AbortController().signal)
  return { ask, events, model, facts }
}

/** What a window would show: the deltas since the last retry. */
export function shown(events: StreamEvent[], type: 'text' | 'thinking' = 'text'): string {
  const fresh = events.slice(events.findLastIndex((event) => event.type === 'retry') + 1)
  return fresh.map((event) => (event.type === type ? event.delta : '')).join('')
}

export const retries = (events: StreamEvent[]) => events.filter((event) => event.type === 'retry')

export async function setUp(format: Format, traits: Partial<Traits> = {}, config: Partial<ModelConfig> = {}) {
  const server = await startModelServer(traits)
  onTestFinished(() => server.close())
  const connection: Connection = {
    name: 'mine',
    config: { ...server.config(format), ...config },
    apiKey: traits.apiKey,
    fetch: network.plainFetch,
  }
  const last = () => {
    const request = server.requests.at(-1)
    if (!request) throw new Error('The server got no request')
    return request
  }
  /** The same model, with something that stands between it and the server. */
  const through = (
    relay: (url: string, init: PlainRequest) => Promise<PlainResponse>,
    more: Partial<ModelConfig> = {},
  ) =>
    connect({
      ...connection,
      config: { ...connection.config, ...more },
      fetch: relay,
    })
  return { server, connection, last, through, ...connect(connection) }
}

/** A model that is configured for another address. Its requests are listed, and all go to the scripted server. */
export function onHost(
  base_url: string,
  model: string,
  { server, through }: Awaited<ReturnType<typeof setUp>>,
) {
  const asked: string[] = []
  function relay(url: string, init: PlainRequest): Promise<PlainResponse> {
    asked.push(url)
    return network.plainFetch(server.url + new URL(url).pathname, init)
  }
  return { asked, ...through(relay, { base_url, model }) }
}

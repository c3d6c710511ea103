import OpenAI from 'openai'
import { _iterSSEMessages as serverSentEvents } from 'openai/core/streaming'
import { faultOf } from '../fault'
import { JsonObject } from '../json'
import type { Connection } from '../model'
import type { Sending } from '../provider'
import { throughSdk } from '../transport'

export const DONE = Symbol('done')
export type Events = AsyncIterable<JsonObject | typeof DONE>

/**
 * The data of each event. This uses the SDK's decoder and not its Stream, which fails on an empty event and
 * hides [DONE], the only sign from some servers that a reply is whole.
 */
export async function* streamEvents(
  connection: Connection,
  sending: Sending,
  start: (client: OpenAI) => Promise<Response>,
): Events {
  const response = await throughSdk(connection, sending, (options) => start(new OpenAI(options)))
  for await (const { event, data } of serverSentEvents(response, new AbortController())) {
    if (data.startsWith('[DONE]')) {
      yield DONE
      return
    }
    if (event === 'error') throw faultOf(data, connection)
    if (event === 'ping' || data.trim() === '') continue
    const parsed = JsonObject.parse(JSON.parse(data))
    if (parsed.error || parsed.type === 'error' || parsed.object === 'error')
      throw faultOf(parsed, connection)
    yield parsed
  }
}

import { createParser } from 'eventsource-parser'
import type { EventSourceMessage } from 'eventsource-parser'
import type { PlainResponse } from '../network/plain'
import { readJson } from '../parse-json'
import type { Draft } from './draft'
import { faultOf } from './fault'
import { JsonObject, parseObject } from './json'
import type { Connection } from './model'
import { readBody } from './reply-body'

/** From some servers, the only sign that a reply is whole. */
export const DONE = Symbol('done')
type Event = JsonObject | typeof DONE
export type Events = AsyncIterable<Event>

/** The events that a reply in one JSON document would have been, or undefined if the document is no reply. */
export type AsEvents = (document: JsonObject) => Event[] | undefined

/** The messages of an event stream, or the text of a body that is JSON. Content types are too often wrong. */
async function* messagesOf(text: AsyncIterable<string>): AsyncGenerator<EventSourceMessage | string> {
  const messages: EventSourceMessage[] = []
  const parser = createParser({
    onEvent: (message) => messages.push(message),
    // Older builds of llama.cpp give an error a field of its own, and then end the stream as if all were well.
    onError: ({ field, value = '' }) => {
      if (field === 'error') messages.push({ event: 'error', data: value })
    },
  })
  let isJson: boolean | undefined
  let json = ''
  for await (const piece of text) {
    if (piece.trim() !== '') isJson ??= /^\s*[{[]/.test(piece)
    if (isJson) json += piece
    else parser.feed(piece)
    yield* messages.splice(0)
  }
  // The last event may lack its blank line.
  parser.feed('\n\n')
  yield* isJson ? [json] : messages
}

function toEvent({ event, data }: EventSourceMessage, connection: Connection): Event | undefined {
  if (data.startsWith('[DONE]')) return DONE
  if (event === 'error') throw faultOf(data, connection)
  const isKeepAlive = event === 'ping' || data.trim() === '' || (event && !data.trimStart().startsWith('{'))
  if (isKeepAlive) return undefined
  const parsed = JsonObject.parse(readJson(data))
  if (parsed.error || parsed.type === 'error' || parsed.object === 'error') throw faultOf(parsed, connection)
  return parsed.type === 'ping' ? undefined : parsed
}

/**
 * The data of each server-sent event. The SDKs' own streams are stricter than servers are: they drop events
 * without a name or a closing blank line, fail on empty ones, and hide [DONE].
 */
export function readEvents(
  response: PlainResponse,
  draft: Draft,
  connection: Connection,
  asEvents: AsEvents,
): Events {
  return readBody(response, draft, async function* (text) {
    for await (const message of messagesOf(text)) {
      if (typeof message === 'string') {
        const document = parseObject(message)
        // Some servers answer a wrong path with status 200 and an error.
        const events = document && !document.error && asEvents(document)
        if (!events) throw faultOf(message, connection, response)
        yield* events
      } else {
        const event = toEvent(message, connection)
        if (event) yield event
      }
    }
  })
}

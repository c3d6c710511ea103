import type { IncomingMessage, ServerResponse } from 'node:http'
import { KEEP_ALIVE_MS, type ServerEvent } from '@shared/streams'
import type { TaskEvent } from '@shared/tasks'
import { LoomError } from '../errors'

/** One event as it is sent. */
export interface Frame {
  type: string
  text: string
}

export const EVENT_ID = /^\d{1,16}$/

export function frameOf(event: ServerEvent | TaskEvent): Frame {
  // A joined text is one piece. A template's stays in parts, which take much more memory in the replay.
  return { type: event.type, text: [`id: ${event.seq}`, `data: ${JSON.stringify(event)}`, '', ''].join('\n') }
}

export function lastEventId({ headers }: IncomingMessage): number | undefined {
  const id = String(headers['last-event-id'] ?? '')
  if (id === '') return undefined
  if (!EVENT_ID.test(id)) throw wrongEventId()
  return Number(id)
}

export function wrongEventId(): LoomError {
  return new LoomError(
    'invalid_input',
    'Last-Event-ID must be the id of an event of this stream, or 0 for all.',
  )
}

/**
 * Sends the headers, and keeps the connection alive. With `id`, a client knows where to resume before its first
 * event. False where there is nobody to send to: the client has left, or asked only for the headers.
 */
export function openStream(response: ServerResponse, id?: number): boolean {
  if (response.destroyed) return false
  response.writeHead(200, {
    'Content-Type': 'text/event-stream',
    'Cache-Control': 'no-store',
    // Or nginx holds the events back.
    'X-Accel-Buffering': 'no',
  })
  if (response.req.method === 'HEAD') {
    response.end()
    return false
  }
  response.write(id === undefined ? ': connected\n\n' : `: connected\nid: ${id}\n\n`)
  const keepAlive = setInterval(() => canTake(response) && response.write(':\n\n'), KEEP_ALIVE_MS)
  response.once('close', () => clearInterval(keepAlive))
  return true
}

export function canTake(response: ServerResponse): boolean {
  return !response.writableNeedDrain && !response.writableEnded && !response.destroyed
}

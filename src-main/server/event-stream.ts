import type { ServerResponse } from 'node:http'
import type { Service } from '../service/service'

/** Above the largest event, a message with all its images. */
const MAX_BACKLOG_BYTES = 96 * 1024 * 1024

/** A client that falls too far behind is dropped, and catches up on reconnecting. The engine never waits. */
export function streamEvents(service: Service, response: ServerResponse): void {
  openStream(response)
  const unsubscribe = service.subscribe((event) => {
    if (response.writableLength > MAX_BACKLOG_BYTES) response.destroy()
    else response.write(eventText(event))
  })
  response.on('close', unsubscribe)
}

export function openStream(response: ServerResponse): void {
  response.writeHead(200, { 'Content-Type': 'text/event-stream', 'Cache-Control': 'no-store' })
  response.write(': connected\n\n')
}

export function eventText(event: { seq: number }): string {
  return `id: ${event.seq}\ndata: ${JSON.stringify(event)}\n\n`
}

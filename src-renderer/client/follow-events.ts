import type { LoomEvent } from '@shared/events'
import { splitRoute } from '@shared/operation'
import { KEEP_ALIVE_MS, ServerEvent, streams } from '@shared/streams'
import { readEventStream } from './event-stream'

const FIRST_RETRY_MS = 250
const LONGEST_RETRY_MS = 4000
/** A tunnel can die without closing, as when a laptop sleeps. */
const SILENCE_MS = 3 * KEEP_ALIVE_MS

export type Connection = 'connecting' | 'open' | 'lost' | 'refused'

export interface Follower {
  request(path: string, init: { headers: Record<string, string>; signal: AbortSignal }): Promise<Response>
  onEvents(events: LoomEvent[]): void
  /** Whatever is on screen must be got again each time that it becomes `open`. */
  onConnection(connection: Connection): void
  signal: AbortSignal
}

/** Follows the server's events, and after a lost connection goes on from the last one. */
export async function followEvents({ request, onEvents, onConnection, signal }: Follower): Promise<void> {
  const { path } = splitRoute(streams['events.stream'].route)
  const headers: Record<string, string> = {}
  let delay = FIRST_RETRY_MS
  while (!signal.aborted) {
    const attempt = new AbortController()
    const giveUp = (): void => attempt.abort()
    let silence = setTimeout(giveUp, SILENCE_MS)
    signal.addEventListener('abort', giveUp)
    try {
      const response = await request(`${path}?attends=true`, { headers, signal: attempt.signal })
      if (response.status === 401) return onConnection('refused')
      if (!response.ok || !response.body) throw new Error(`The server answered ${response.status}.`)
      for await (const batch of readEventStream(response.body)) {
        clearTimeout(silence)
        silence = setTimeout(giveUp, SILENCE_MS)
        delay = FIRST_RETRY_MS
        const events = batch.map((data) => ServerEvent.parse(JSON.parse(data)))
        const last = events.at(-1)
        if (last) headers['Last-Event-ID'] = String(last.seq)
        if (events.some(({ type }) => type === 'reset')) onConnection('connecting')
        onConnection('open')
        onEvents(events.filter((event) => event.type !== 'reset'))
      }
    } catch (error) {
      if (signal.aborted) return
      console.warn('The event stream broke.', error)
    } finally {
      clearTimeout(silence)
      signal.removeEventListener('abort', giveUp)
      giveUp()
    }
    onConnection('lost')
    await new Promise((resolve) => setTimeout(resolve, delay))
    delay = Math.min(delay * 2, LONGEST_RETRY_MS)
  }
}

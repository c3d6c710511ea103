import type { LoomEvent } from '@shared/events'
import { transport } from './transport'
import { isTyping, watchTyping } from './typing'

/** Another process sends this window no events, so a session or task that it runs is polled. */
export const ELSEWHERE_POLL_MS = 1500

/** No event waits longer. A hidden window gets no frames, and must still keep up. */
const LATEST_FLUSH_MS = 200

const STREAMED = new Set<LoomEvent['type']>(['text', 'thinking', 'call_delta', 'tool_output'])

/**
 * Hands over the engine's events in one batch a frame. While the user types, what merely streams is handed over just
 * after each key is painted, so that the next key finds the page free. Resolves once it is listening.
 */
export async function subscribe(listener: (events: LoomEvent[]) => void): Promise<void> {
  let waiting: LoomEvent[] = []
  let frame = 0
  let timer = 0

  function flush(): void {
    cancelAnimationFrame(frame)
    clearTimeout(timer)
    frame = 0
    const batch = waiting
    waiting = []
    if (batch.length > 0) listener(batch)
  }

  watchTyping(flush)
  const { onEvents } = await transport
  onEvents((events) => {
    if (events.length === 0) return
    if (waiting.length === 0) timer = window.setTimeout(flush, LATEST_FLUSH_MS)
    for (const event of events) waiting.push(event)
    const canWait = isTyping() && events.every(({ type }) => STREAMED.has(type))
    if (!canWait) frame ||= requestAnimationFrame(flush)
  })
}

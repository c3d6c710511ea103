import type { LoomEvent } from '@shared/events'
import { transport } from './transport'

/** A hidden window gets no frames, and must still keep up. */
const HIDDEN_FLUSH_MS = 200

/** Hands over the engine's events in one batch a frame. Resolves once it is listening. */
export async function subscribe(listener: (events: LoomEvent[]) => void): Promise<void> {
  let waiting: LoomEvent[] = []
  let frame = 0
  let timer = 0

  function flush(): void {
    cancelAnimationFrame(frame)
    clearTimeout(timer)
    const batch = waiting
    waiting = []
    listener(batch)
  }

  const { onEvents } = await transport
  onEvents((events) => {
    if (waiting.length === 0 && events.length > 0) {
      frame = requestAnimationFrame(flush)
      timer = window.setTimeout(flush, HIDDEN_FLUSH_MS)
    }
    for (const event of events) waiting.push(event)
  })
}

import { vi } from 'vitest'
import type { LoomEvent } from '@shared/events'

export type EventOf<Type> = Extract<LoomEvent, { type: Type }>

/** For a wait on a whole run of the engine, whose state may soon move on. */
export const PATIENCE = { timeout: 15_000, interval: 5 }

/** Waits for the first event of this type that is not in `taken`, and adds it. With `sessionId`, only that session's count. */
export async function takeEvent<Type extends LoomEvent['type']>(
  events: readonly LoomEvent[],
  taken: Set<LoomEvent>,
  type: Type,
  sessionId?: string,
): Promise<EventOf<Type>> {
  const isNext = (each: LoomEvent): each is EventOf<Type> =>
    each.type === type && !taken.has(each) && (sessionId === undefined || each.session_id === sessionId)
  const take = (): EventOf<Type> | undefined => {
    const event = events.find(isNext)
    if (event) taken.add(event)
    return event
  }
  // Not waitFor: making an error at each look would cost more than the look.
  return vi.waitUntil(take, { ...PATIENCE, interval: 2 }).catch((cause: unknown) => {
    throw new Error(`No ${type} event came`, { cause })
  })
}

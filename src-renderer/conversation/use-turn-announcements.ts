import type { LoomEvent } from '@shared/events'
import type { TurnStatus } from '@shared/sessions'
import { useEffect } from 'react'
import { announce } from '../ui/announce'
import { follow, useConversation } from './store'

const ENDINGS: Record<TurnStatus, string> = {
  completed: 'The turn has finished.',
  interrupted: 'The turn was stopped.',
  failed: 'The turn has failed.',
}

function announceTurns(events: LoomEvent[]): void {
  const { sessionId } = useConversation.getState()
  const event = events.findLast(
    ({ session_id, type }) => session_id === sessionId && (type === 'turn_started' || type === 'turn_ended'),
  )
  if (event) announce(event.type === 'turn_ended' ? ENDINGS[event.status] : 'The turn has started.')
}

/** Tells a screen reader when a turn of the open session starts, and how it ends. */
export function useTurnAnnouncements(): void {
  useEffect(() => follow({ apply: announceTurns }), [])
}

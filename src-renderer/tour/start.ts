import { TOUR_LINES, type TourStage } from '@shared/tour'
import { call } from '../client/call'
import { sendMessage } from '../composer/send'
import { noteSession, openSession } from '../sessions/store'
import { openWorkspace } from '../workspaces/store'

let starting: Promise<void> | undefined

/** Opens a fresh copy of the sample and begins. A double click makes one copy. */
export function startTour(): Promise<void> {
  return (starting ??= begin().finally(() => (starting = undefined)))
}

export function askFor(sessionId: string, stage: TourStage): Promise<void> {
  return sendMessage(sessionId, { text: TOUR_LINES[stage], images: [] })
}

async function begin(): Promise<void> {
  const session = await call('tour.start', {})
  await openWorkspace(session.workspace)
  noteSession(session)
  openSession(session.id)
  await askFor(session.id, 'read')
}

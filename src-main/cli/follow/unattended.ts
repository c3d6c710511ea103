import type { LoomEvent, TurnResult } from '@shared/events'
import { messageOf } from '../../errors'
import type { Service } from '../../service/service'
import { warn } from '../print'
import { whenAborted } from '../with-service'
import { followFamily, type Sighting } from './family'

/** A turn or a task, as the terminal follows it. */
export interface Followed {
  isTop(event: LoomEvent): boolean
  show(sighting: Sighting): Promise<void>
  begin(): Promise<unknown>
  stop(): Promise<unknown>
}

/** Shows it to its end, with nobody to ask. A signal stops it. */
export async function unattended(
  service: Service,
  interrupted: AbortSignal,
  followed: Followed,
): Promise<TurnResult> {
  let shown = Promise.resolve()
  let isOver = false
  const ended = new Promise<TurnResult>((resolve) =>
    followFamily(service, followed.isTop, (sighting) => {
      if (isOver) return
      const { event, child } = sighting
      shown = shown.then(() => followed.show(sighting)).catch((error: unknown) => warn(messageOf(error)))
      if (child || event.type !== 'turn_ended') return
      isOver = true
      resolve(shown.then(() => event))
    }),
  )
  await followed.begin()
  await Promise.race([ended, whenAborted(interrupted)])
  if (!isOver) await followed.stop()
  return ended
}

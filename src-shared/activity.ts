// Apart from the schemas, so that the app's main thread needs no zod.
import type { Attention } from './attention'
import type { LoomEvent } from './events'
import type { Task } from './tasks'

/** While one subtask waits for a person, the others go on. Before the plan runs, a prompt holds up everything. */
export function isAtWork({ status, phase, paused }: Task): boolean {
  return status === 'running' || (status === 'waiting' && phase === 'executing' && !paused)
}

export function needsUser({ state }: Attention): boolean {
  return state !== 'running'
}

/** Whether `attention.list` may give something else after this event. */
export function movesAttention(event: LoomEvent): boolean {
  if (event.type === 'session') return event.session.kind === 'conversation' || event.session.kind === 'task'
  return event.type === 'task' || event.type === 'turn_ended' || event.type === 'session_deleted'
}

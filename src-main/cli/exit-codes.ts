import type { TurnStatus } from '@shared/sessions'

export const EXIT = { done: 0, failed: 1, usage: 2, conflict: 3, interrupted: 130 } as const

export const EXIT_AFTER: Record<TurnStatus, number> = {
  completed: EXIT.done,
  failed: EXIT.failed,
  interrupted: EXIT.interrupted,
}

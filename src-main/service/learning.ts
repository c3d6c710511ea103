import type { Attempt, Subtask } from '@shared/tasks'
import type { Engine } from './engine'

/** What a new session's system text says of the workspace's lessons. Empty where there are none. */
export async function offerLessons(_engine: Engine, _workspace: string): Promise<string> {
  return ''
}

export async function learnFix(
  _engine: Engine,
  _workspace: string,
  _subtask: Subtask,
  _passed: Attempt,
): Promise<void> {}

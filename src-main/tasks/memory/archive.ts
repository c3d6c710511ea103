import type { Message } from '@shared/messages'
import type { Attempt, Memory, Subtask } from '@shared/tasks'
import type { TaskHost } from '../host'

/** Notes what an attempt decided, found or met. It returns at once. */
export function archive(
  _host: TaskHost,
  _subtask: Subtask,
  _attempt: Attempt,
  _messages: readonly Message[],
): void {}

/** The entries that bear on a subtask, within a small budget. */
export async function searchArchive(_host: TaskHost, _subtask: Subtask): Promise<Memory[]> {
  return []
}

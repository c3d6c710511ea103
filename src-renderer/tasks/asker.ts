import type { Prompt } from '@shared/prompts'
import type { Session } from '@shared/sessions'
import type { TaskView } from '@shared/tasks'

/** The id of the subtask that a prompt is from or about. `children` are the task's. */
export function askerOf({ source }: Prompt, { subtasks }: TaskView, children: Session[]): string | undefined {
  const named = subtasks.find(({ id }) => source?.label === `Subtask ${id}`)
  if (named) return named.id
  // A sub-agent's prompt is also open in the subtask above it.
  const asking =
    children.find(({ id }) => id === source?.session_id) ??
    children.find(({ status }) => status === 'waiting')
  return asking?.parent?.subtask ?? undefined
}

import type { LoomEvent } from '@shared/events'
import type { TaskEvent, TaskView } from '@shared/tasks'
import type { Child } from './family'

type JsonLine = Record<string, unknown>

/** The line that `--json` prints for an event, if any. Scripts depend on these shapes. */
export function jsonEventOf(event: LoomEvent): JsonLine | undefined {
  const { seq: _, session_id: id, ...fields } = event
  switch (event.type) {
    case 'turn_started':
      return { type: 'start', id }
    case 'text':
    case 'thinking':
    case 'activity':
    case 'retry':
    case 'tool_call':
      return fields
    case 'turn_ended':
      return { ...fields, type: 'result', id }
    case 'snapshot':
      return event.status.problem ? { type: 'notice', text: event.status.problem } : undefined
    case 'message': {
      const { body } = event.message
      if (body.role === 'notice' && !body.error)
        return { type: 'notice', text: body.text, compaction: body.compaction }
      if (body.role !== 'tool') return undefined
      const { call_id, name, outcome, text, recorded } = body
      return { type: 'tool_result', id: call_id, name, ok: outcome === 'ok', outcome, text, recorded }
    }
    default:
      return undefined
  }
}

/** Below a conversation the types begin with `child_`, so that `text` is only ever the conversation's own. */
export function childJsonOf(
  event: LoomEvent,
  { session, role, subtask }: Child,
  top: 'conversation' | 'task',
): JsonLine | undefined {
  const whose = { session, role, subtask }
  if (event.type === 'turn_started') return undefined
  if (event.type === 'session') {
    const { parent, title, model } = event.session
    return { type: 'child_start', ...whose, parent: parent?.id, call_id: parent?.call_id, title, model }
  }
  if (event.type === 'turn_ended') {
    const { status, text, error } = event
    return { type: 'child_end', ...whose, status, text, error }
  }
  const line = jsonEventOf(event)
  return line && { ...line, type: top === 'task' ? line.type : `child_${String(line.type)}`, ...whose }
}

export function taskJsonOf(task: string, { type, ...entry }: TaskEvent, view?: TaskView): JsonLine {
  const plan = view?.subtasks.map(({ attempts: _, earlier_attempts: __, ...subtask }) => subtask)
  return { type: 'task_event', event: type, task, ...entry, plan }
}

export function taskResultOf(view: TaskView): JsonLine {
  const { id, status, report, usage, cost, reason, unverified, files } = view
  const subtasks = view.subtasks.map(({ id, status, attempts }) => ({
    id,
    status,
    attempts: attempts.length,
    verification: attempts.at(-1)?.verification ?? null,
  }))
  const known = { cost: cost ?? undefined, reason: reason ?? undefined }
  return { type: 'result', id, status, text: report, usage, ...known, unverified, subtasks, files }
}

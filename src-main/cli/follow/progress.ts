import { GUESSED } from '@shared/changes'
import { compactionInWords } from '@shared/context-words'
import type { LoomEvent } from '@shared/events'
import { type MessageBody, textOf } from '@shared/messages'
import type { Subtask, Task, TaskEvent, TaskView } from '@shared/tasks'
import { cutLine, flatten } from '../../workspace/lines'
import type { Style } from '../terminal-text'
import type { Child } from './family'
import { resultInWords, retryInWords } from './printer'

const LINE_CHARS = 200

/** It begins with a mark of Loom's, so that a model's words never begin a line. */
export interface Line {
  text: string
  style: Style
}

/** A prompt is shown as such, and the end by the report. */
const MARKS: Record<TaskEvent['type'], [mark: string, style: Style] | undefined> = {
  started: undefined,
  asked: undefined,
  answered: undefined,
  ended: undefined,
  resumed: ['●', 'cyan'],
  paused: ['!', 'yellow'],
  steered: ['›', 'dim'],
  planning: ['●', 'cyan'],
  planned: ['●', 'bold'],
  subtask_started: ['●', 'cyan'],
  subtask_verifying: ['●', 'dim'],
  subtask_completed: ['✓', 'green'],
  attempt_failed: ['✗', 'yellow'],
  subtask_failed: ['✗', 'red'],
  subtask_skipped: ['✗', 'yellow'],
  warning: ['!', 'yellow'],
}

export function logLines(
  { type, text, subtask }: TaskEvent,
  { progress, process }: Task,
  view: TaskView | undefined,
): Line[] {
  const isUnverified = type === 'subtask_completed' && view?.unverified.some((id) => id === subtask)
  const [mark, style] = MARKS[isUnverified ? 'warning' : type] ?? []
  if (!style) return []
  // A plan that waits for review is shown by its prompt.
  const showsPlan = view && view.phase !== 'review' && (type === 'planned' || type === 'resumed')
  const plan = showsPlan ? view.subtasks.filter(({ status }) => status !== 'replaced') : []
  const count = type === 'subtask_completed' ? ` ${progress.completed} of ${progress.total} done.` : ''
  // A failure holds all that its retry is told, such as the output of a check.
  const words = type === 'attempt_failed' ? short(text) : text
  const passed =
    type === 'subtask_completed' && process !== null && view?.subtasks.find(({ id }) => id === subtask)
  return [
    { text: `${mark} ${words}${count}`, style },
    ...plan.map(planLine),
    ...(passed ? passed.expected_files.map(deliverableLine) : []),
  ]
}

function deliverableLine(path: string): Line {
  return { text: `  → ${path}`, style: 'green' }
}

function planLine({ id, description, depends_on, status }: Subtask): Line {
  const notes = [status === 'completed' && 'done', depends_on.length > 0 && `after ${depends_on.join(', ')}`]
  const note = notes.find(Boolean)
  return { text: `  - ${short(`${id}${note ? ` (${note})` : ''}: ${description}`)}`, style: 'dim' }
}

/** One line for each call and reply, since those of several children interleave. A command may take long, and has two. */
export function childLines(event: LoomEvent, { role }: Child): Line[] {
  switch (event.type) {
    case 'session':
      if (role === 'task') return [{ text: `● Task ${event.session_id}`, style: 'cyan' }]
      return role === 'agent' ? [{ text: `● Started: ${short(event.session.title)}`, style: 'cyan' }] : []
    case 'tool_started':
      return [{ text: `● ${short(event.title)}`, style: 'dim' }]
    case 'retry':
      return [{ text: `! ${flatten(retryInWords(event))}`, style: 'yellow' }]
    case 'activity':
      return [{ text: `● ${short(event.text)}`, style: 'dim' }]
    case 'message':
      return messageLines(event.message.body)
    default:
      return []
  }
}

function messageLines(body: MessageBody): Line[] {
  switch (body.role) {
    case 'assistant':
      return textOf(body).trim() === '' ? [] : [{ text: `│ ${short(textOf(body))}`, style: 'dim' }]
    case 'tool': {
      const ok = body.outcome === 'ok'
      const why = ok || body.details?.type === 'command' ? '' : `: ${short(body.text)}`
      // Commands overlap all the time, and that matters only to an undo of a part, which says so.
      const gaps = body.recorded?.not_covered.filter((gap) => gap !== GUESSED) ?? []
      return [
        { text: flatten(resultInWords(body)) + why, style: ok ? 'dim' : 'red' },
        ...gaps.map((gap): Line => ({ text: `! ${flatten(gap)}`, style: 'yellow' })),
      ]
    }
    case 'notice':
      if (body.warning || body.error) return [{ text: `! ${flatten(body.text)}`, style: 'yellow' }]
      if (body.instructions) return [{ text: flatten(body.text), style: 'dim' }]
      return body.compaction ? [{ text: `● ${compactionInWords(body.compaction)}.`, style: 'dim' }] : []
    case 'user':
      return []
  }
}

function short(text: string): string {
  return cutLine(flatten(text), LINE_CHARS)
}

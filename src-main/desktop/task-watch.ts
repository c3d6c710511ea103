import type { LoomEvent, TurnResult } from '@shared/events'
import { isAtWork, type Task, type TaskEvent } from '@shared/tasks'
import { cutLine, flatten } from '../workspace/lines'

const GOAL_CHARS = 60
const BODY_CHARS = 200

export interface Note {
  title: string
  body: string
}

/** What to do about a task's notification. A task has one at most, and null takes it away. */
export interface News {
  taskId: string
  note: Note | null
}

/** Decides, from the engine's events, whether the computer must stay awake and what to tell a user who is away. */
export class TaskWatch {
  /** The tasks that this process runs. */
  private readonly tasks = new Map<string, Task>()

  get keepsAwake(): boolean {
    return [...this.tasks.values()].some(isAtWork)
  }

  take(event: LoomEvent, isUserLooking: () => boolean): News | undefined {
    const note = this.noteFor(event)
    return note === undefined ? undefined : { taskId: event.session_id, note: isUserLooking() ? null : note }
  }

  private noteFor(event: LoomEvent): Note | null | undefined {
    const task = this.tasks.get(event.session_id)
    // The turn's end comes also where the task's own end could not be stored.
    if (event.type === 'turn_ended' && task) {
      this.tasks.delete(task.id)
      return endNote(task, event)
    }
    // The log tells of a prompt once. The prompt itself is emitted on every session above the one that asks.
    if (event.type !== 'task') return undefined
    const hasBegun = event.event?.type === 'started' || event.event?.type === 'resumed'
    if (!task && !hasBegun) return undefined
    this.tasks.set(event.task.id, event.task)
    return event.event && logNote(event.task, event.event)
  }
}

function logNote(task: Task, { type, text }: TaskEvent): Note | null | undefined {
  if (type === 'asked') return noteOn(task, text)
  return type === 'resumed' || (type === 'answered' && task.status !== 'waiting') ? null : undefined
}

/** Only the user interrupts a task. The report's first paragraph says how it went, and what is unverified. */
function endNote(task: Task, { status, text }: TurnResult): Note | null {
  if (status === 'interrupted') return null
  const [headline = ''] = text.split('\n\n')
  return noteOn(task, headline.replace(/^\*\*(.*?)\*\*/, '$1'))
}

function noteOn({ goal }: Task, body: string): Note {
  return { title: cutLine(flatten(goal), GOAL_CHARS), body: cutLine(flatten(body), BODY_CHARS) }
}

/** Linux's notification servers read the body as markup. */
export function literalBody(body: string, platform: NodeJS.Platform): string {
  if (platform !== 'linux') return body
  return body.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')
}

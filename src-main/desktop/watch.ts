import { isAtWork } from '@shared/activity'
import type { LoomEvent, TurnResult } from '@shared/events'
import type { Prompt } from '@shared/prompts'
import type { Session } from '@shared/sessions'
import type { Task, TaskEvent } from '@shared/tasks'
import { cutLine, flatten, headOf } from '../workspace/lines'

const TITLE_CHARS = 60
const BODY_CHARS = 200

export interface Note {
  title: string
  body: string
}

/** What to do about the notification of a conversation or a task. Each has one at most, and null takes it away. */
export interface News {
  id: string
  note: Note | null
}

/** Undefined leaves the notification as it is. */
type Verdict = string | null | undefined

interface Followed {
  session: Session
  /** The open prompts that its notification is about. */
  prompts: Set<string>
  /** What to say once it turns out to be unread. */
  end?: string
}

/** Decides, from the engine's events, whether the computer must stay awake and what to tell a user who is away. */
export class Watch {
  /** The tasks that this process runs. */
  private readonly tasks = new Map<string, Task>()
  private readonly followed = new Map<string, Followed>()
  /** A prompt is emitted on every session above the one that asks, from the bottom up. A task tells of its own. */
  private latestTaskPrompt: string | undefined

  get keepsAwake(): boolean {
    return [...this.tasks.values()].some(isAtWork)
  }

  take(event: LoomEvent, isUserLooking: () => boolean): News | undefined {
    const id = event.session_id
    const body = this.judge(event)
    if (body === undefined) return undefined
    if (body === null || isUserLooking()) return { id, note: null }
    const title = this.followed.get(id)?.session.title || 'Loom'
    return { id, note: { title: cutLine(title, TITLE_CHARS), body: cutLine(flatten(body), BODY_CHARS) } }
  }

  private judge(event: LoomEvent): Verdict {
    if (event.type === 'session') return this.onSession(event.session)
    const followed = this.followed.get(event.session_id)
    if (!followed) return undefined
    switch (event.type) {
      case 'task':
        return this.onTask(event.task, event.event)
      case 'prompt':
        return this.onPrompt(followed, event.prompt)
      case 'prompt_closed':
        return followed.prompts.delete(event.id) && followed.prompts.size === 0 ? null : undefined
      case 'jobs':
        return event.asks
      case 'turn_started':
        return null
      case 'turn_ended':
        return this.onEnd(followed, event)
      case 'session_deleted':
        this.followed.delete(event.session_id)
        return null
      default:
        return undefined
    }
  }

  private onSession(session: Session): Verdict {
    if (session.kind !== 'conversation' && session.kind !== 'task') return undefined
    const before = this.followed.get(session.id)
    this.followed.set(session.id, { session, prompts: before?.prompts ?? new Set() })
    if (session.status !== 'idle') return undefined
    if (session.unread !== null) return before?.end
    return before?.session.unread ? null : undefined
  }

  private onTask(task: Task, event: TaskEvent | undefined): Verdict {
    const hasBegun = event?.type === 'started' || event?.type === 'resumed'
    if (!this.tasks.has(task.id) && !hasBegun) return undefined
    this.tasks.set(task.id, task)
    if (event?.type === 'asked') return event.text
    return event?.type === 'answered' && task.status !== 'waiting' ? null : undefined
  }

  private onPrompt({ session, prompts }: Followed, prompt: Prompt): Verdict {
    if (session.kind === 'task') this.latestTaskPrompt = prompt.id
    // Calls that ask together are one piece of news.
    if (prompt.id === this.latestTaskPrompt || prompts.add(prompt.id).size > 1) return undefined
    return `Needs you: ${prompt.type === 'question' ? prompt.question : prompt.title}`
  }

  /**
   * A task that a conversation or a test has started is never unread, so its success is no news. A failure is told at
   * once, since the store may be what has failed. Only the user interrupts.
   */
  private onEnd(followed: Followed, result: TurnResult): Verdict {
    const { id, kind } = followed.session
    this.tasks.delete(id)
    const words = kind === 'task' ? openingOf(result.text) : endOfTurn(result)
    if (result.status === 'completed') followed.end = words
    return result.status === 'failed' ? words : null
  }
}

function endOfTurn({ error, text }: TurnResult): string {
  if (error) return `Failed: ${error.message}`
  const opening = openingOf(text)
  return opening ? `Done: ${opening}` : 'Done.'
}

/** The first paragraph, without the commonest Markdown. That of a task's report says how it went, and what is unverified. */
function openingOf(markdown: string): string {
  const [paragraph = ''] = headOf(markdown.trimStart(), 2 * BODY_CHARS).split(/\n\s*\n/)
  return paragraph.replace(/^(?:#+ |```.*)|\*\*|`/gm, '').trim()
}

/** Linux's notification servers read the body as markup. */
export function literalBody(body: string, platform: NodeJS.Platform): string {
  if (platform !== 'linux') return body
  return body.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')
}

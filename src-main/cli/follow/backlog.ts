import { applyEvent, IDLE, type Live } from '@shared/live'
import type { Prompt } from '@shared/prompts'
import type { Sighting } from './family'

/** What has happened and has yet to be shown, since output waits while the user types or is asked. */
export class Backlog {
  /** Of the conversation or task at the top. */
  sessionId = ''
  /** As far as it has been shown. */
  private live: Live = IDLE
  private readonly unseen: Sighting[] = []
  /** The prompts that are open by now. */
  private readonly open = new Set<string>()

  get isEmpty(): boolean {
    return this.unseen.length === 0
  }

  /** As far as it has been shown. */
  get isRunning(): boolean {
    return this.live.running
  }

  /** Also where its start has yet to be shown. */
  get isAtWork(): boolean {
    return this.isRunning || this.unseen.some(({ event, child }) => !child && event.type === 'turn_started')
  }

  /** Those whose turn to be shown has come, and that are still open. */
  get prompts(): Prompt[] {
    return this.live.prompts.filter((prompt) => this.isOpen(prompt))
  }

  isOpen({ id }: Prompt): boolean {
    return this.open.has(id)
  }

  add(sighting: Sighting): void {
    const { event, child } = sighting
    if (!child) this.sessionId = event.session_id
    if (event.type === 'prompt') this.open.add(event.prompt.id)
    if (event.type === 'prompt_closed') this.open.delete(event.id)
    this.unseen.push(sighting)
  }

  /** The oldest, which counts as shown from now on. */
  take(): Sighting | undefined {
    const next = this.unseen.shift()
    if (next && !next.child) this.live = applyEvent(this.live, next.event)
    return next
  }
}

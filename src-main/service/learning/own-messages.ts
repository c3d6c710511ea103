import { commandCallIn } from '@shared/commands'
import { hideKeys } from '../../known-keys'
import { lastingStatements } from '../../tasks/learning/statements'
import type { Hub } from '../hub'

interface Offered {
  sessionId: string
  text: string
  heard?: Promise<void>
}

/** Tells of a user's own message once it joins the history. Until then it may be edited or withdrawn. */
export class OwnMessages {
  private readonly waiting = new Set<Offered>()

  /** `hear` never rejects. */
  constructor(hub: Hub, hear: (sessionId: string, text: string) => Promise<void>) {
    hub.subscribe((event) => {
      if (event.type !== 'message' || event.message.body.role !== 'user') return
      const offered = this.forget(event.session_id, event.message.body.text)
      if (offered) offered.heard = hear(offered.sessionId, offered.text)
    })
  }

  /** Where `send` delivers the text at once, this waits until it has been heard. */
  async offer<Result>(sessionId: string, text: string, send: () => Promise<Result>): Promise<Result> {
    // A command's arguments are for that one piece of work.
    if (commandCallIn(text) || lastingStatements(text, false).length === 0) return send()
    const offered: Offered = { sessionId, text }
    this.waiting.add(offered)
    try {
      const result = await send()
      await offered.heard
      return result
    } catch (error) {
      this.waiting.delete(offered)
      throw error
    }
  }

  /** `stored` is the text as the store has it. */
  forget(sessionId: string, stored: string): Offered | undefined {
    const offered = [...this.waiting].find(
      (each) => each.sessionId === sessionId && hideKeys(each.text) === stored,
    )
    if (offered) this.waiting.delete(offered)
    return offered
  }
}

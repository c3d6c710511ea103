import type { Message, MessageBody } from '@shared/messages'
import type { Session } from '@shared/sessions'
import type { Transcript } from '../../agent/transcript'
import type { ChildResult } from '../../tasks/host'
import type { TaskRecord } from '../../tasks/record'
import type { Turns } from '../turns/turns'
import type { Assignment } from '../work'
import { steeringIn } from './view'

/** Brings what the user, hooks and undos tell a task to each of its children: at the start, or at the next step. */
export class Steering {
  private readonly listening = new Map<string, Session>()
  private readonly turns: Turns
  private readonly transcript: Transcript
  private readonly record: TaskRecord

  constructor(turns: Turns, transcript: Transcript, record: TaskRecord) {
    this.turns = turns
    this.transcript = transcript
    this.record = record
  }

  /** A child that goes on from `earlier` is not told again what it has heard. */
  async runChild(
    session: Session,
    message: string,
    assignment: Assignment,
    earlier: readonly Message[],
  ): Promise<ChildResult> {
    const isNew = (note: string): boolean =>
      !earlier.some(({ body }) => body.role === 'user' && `${body.text}\n\n`.includes(`${note}\n\n`))
    const notes = this.transcript.history.slice(1).flatMap(noteOf).filter(isNew)
    if (session.kind !== 'verifier') this.listening.set(session.id, session)
    this.noteHeard(session)
    try {
      return await this.turns.runChild(session, [message, ...notes].join('\n\n'), assignment)
    } finally {
      this.listening.delete(session.id)
    }
  }

  /** Takes in the task's inbox, which any process may have added to. */
  async deliver(): Promise<void> {
    const { history } = this.transcript
    const known = history.length
    await this.transcript.deliverInbox()
    const listeners = [...this.listening.values()]
    for (const body of history.slice(known)) {
      await this.log(body)
      for (const text of noteOf(body)) {
        for (const session of listeners)
          if (await this.turns.steer(session.id, { role: 'user', text, images: [] })) this.noteHeard(session)
      }
    }
  }

  async log(body: MessageBody): Promise<void> {
    if (body.role === 'user') await this.record.log('steered', `You said: ${body.text}`)
    if (body.role === 'notice' && !body.error) await this.record.log('warning', body.text)
  }

  /** Only a subtask can act on it. */
  private noteHeard({ kind }: Session): void {
    if (kind === 'subtask') this.record.state.heard = steeringIn(this.transcript.history).length
  }
}

function noteOf(body: MessageBody): string[] {
  if (body.role === 'user') return [`[Loom] The user has added this to the task:\n${body.text}`]
  return body.role === 'notice' && body.for_model ? [body.for_model] : []
}

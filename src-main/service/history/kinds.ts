import type { Session } from '@shared/sessions'
import { LoomError } from '../../errors'

/** Only a conversation has branches. `done` ends the message: "forked". */
export function requireConversation({ id, kind, parent }: Session, done: string): void {
  if (kind === 'conversation') return
  const what = kind === 'task' ? 'is a task' : `works for ${parent?.id}`
  throw new LoomError(
    'invalid_input',
    `Session ${id} ${what}, and only a conversation can be ${done}. To take back its changes, use "loom undo ${id}".`,
  )
}

/** The changes of a session below are recorded at the top, so a family is deleted whole. */
export function requireTop({ id, kind, parent }: Session): void {
  if (!parent) return
  const what = kind === 'task' ? `Task ${id} was started by the conversation` : `Session ${id} works for`
  throw new LoomError(
    'invalid_input',
    `${what} ${parent.id}, and cannot be deleted alone. It goes when that is deleted.`,
  )
}

/** A verifier judges by the criteria alone. The work that it judges may have written the instructions. */
export function isJudge({ kind }: Pick<Session, 'kind'>): boolean {
  return kind === 'verifier' || kind === 'check'
}

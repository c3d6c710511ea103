import type { UserBody } from '@shared/messages'
import type { Session } from '@shared/sessions'
import { previewUndo } from '../changes/store'
import { call } from '../client/call'
import { focusComposer } from '../composer/focus'
import { sendMessage } from '../composer/send'
import { type Content, returnToDraft } from '../composer/store'
import { forkSession } from '../sessions/actions'

/** Resolves to false if the user cancels. */
export function rewindFiles(seq: number): Promise<boolean> {
  return previewUndo({ since: seq }, { title: 'Rewind the files', confirmLabel: 'Rewind files' })
}

export async function rewind({ id }: Session, seq: number, withFiles: boolean): Promise<void> {
  if (withFiles && !(await rewindFiles(seq))) return
  returnToDraft(id, await call('sessions.rewind', { session_id: id, message: seq }))
  focusComposer()
}

/** Resolves to false if the user cancels. Should only the sending fail, the text waits in the composer. */
export async function sendAgain(
  { id }: Session,
  seq: number,
  content: Content,
  withFiles: boolean,
): Promise<boolean> {
  if (withFiles && !(await rewindFiles(seq))) return false
  await call('sessions.rewind', { session_id: id, message: seq })
  await sendMessage(id, content)
  return true
}

export async function forkBefore(session: Session, seq: number, message: UserBody): Promise<void> {
  const fork = await forkSession(session, seq)
  returnToDraft(fork.id, message)
}

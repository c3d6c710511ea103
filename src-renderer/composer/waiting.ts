import { create } from 'zustand'
import { messageOf } from '@shared/words'
import { call, hasCode } from '../client/call'
import { focusComposer } from './focus'
import { rememberWithdrawn } from './recall-keys'
import { editDraft, returnToDraft } from './store'

/** The waiting message whose editor is open. */
export const useWaitingEdit = create<{ id: number | null }>(() => ({ id: null }))

/** Resolves to whether it was withdrawn. */
export async function withdraw(sessionId: string, id: number): Promise<boolean> {
  focusComposer()
  try {
    const { text } = await call('inbox.withdraw', { session_id: sessionId, id })
    rememberWithdrawn(sessionId, text)
    editDraft(sessionId, { note: text ? 'Withdrawn. The up arrow brings its text back.' : 'Withdrawn.' })
    return true
  } catch (error) {
    if (hasCode(error, 'not_found'))
      editDraft(sessionId, { note: 'Too late to withdraw: the message has gone to the model.' })
    else editDraft(sessionId, { error: `Not withdrawn. ${messageOf(error)}` })
    return false
  }
}

/** For an edit that can no longer be saved. `why` is a sentence. */
export function keepEdit(sessionId: string, text: string, why: string): void {
  returnToDraft(sessionId, { text, images: [] })
  editDraft(sessionId, { note: `${why} Your new text is in the box.` })
}

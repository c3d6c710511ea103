import { messageOf } from '@shared/words'
import { call } from '../client/call'
import { noteSession, openSession, useSessions } from '../sessions/store'
import { type Choices, useNewSessionChoices } from './choices'
import { type Draft, draftOf, editDraft, hasDraft, useDrafts } from './store'

/** By workspace, so that two quick messages land in one new session. */
const creating = new Map<string, Promise<string>>()

export function canSend(draft: Draft): boolean {
  return draft.preparing === 0 && hasDraft(draft)
}

/** The box clears at once, so that typing goes on. A message that was not stored comes back into it. */
export async function sendDraft(
  workspace: string,
  sessionId: string | null,
  choices: Choices,
): Promise<void> {
  let key = sessionId ?? workspace
  if (!canSend(draftOf(key))) return
  const { text, images } = draftOf(key)
  editDraft(key, { text: '', images: [], error: null })
  useDrafts.setState(({ sent }) => ({ sent: sent + 1 }))
  try {
    key = sessionId ?? (await createOnce(workspace, choices))
    await call('sessions.send', { session_id: key, text, images })
  } catch (error) {
    const since = draftOf(key)
    editDraft(key, {
      text: [text, since.text].filter(Boolean).join('\n'),
      images: [...images, ...since.images],
      error: `Not sent. ${messageOf(error)}`,
    })
  }
}

function createOnce(workspace: string, choices: Choices): Promise<string> {
  const created =
    creating.get(workspace) ?? create(workspace, choices).finally(() => creating.delete(workspace))
  creating.set(workspace, created)
  return created
}

async function create(workspace: string, choices: Choices): Promise<string> {
  const session = await call('sessions.create', { workspace, ...choices })
  noteSession(session)
  useNewSessionChoices.setState({}, true)
  const shown = useSessions.getState()
  if (shown.workspace === workspace && shown.openId === null) {
    const { text, images } = draftOf(workspace)
    editDraft(session.id, { text, images })
    editDraft(workspace, { text: '', images: [] })
    openSession(session.id)
  }
  return session.id
}

import { mentionOf } from '@shared/mentions'
import { useSessions } from '../sessions/store'
import { announce } from '../ui/announce'
import { focusComposer } from './focus'
import { draftOf, editDraft } from './store'

/** Adds `@path` to the open session's draft, and puts the focus there. `path` is relative, with `/`. */
export function mentionInDraft(path: string): void {
  const { openId, workspace } = useSessions.getState()
  const key = openId ?? workspace
  if (key === null) return
  const { text } = draftOf(key)
  editDraft(key, { text: `${text}${/\S$/.test(text) ? ' ' : ''}${mentionOf(path)} `, error: null })
  announce(`Added ${path} to the message.`)
  focusComposer()
}

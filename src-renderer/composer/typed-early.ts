import { flushSync } from 'react-dom'
import { takeTyped } from '../opening/opening'
import { forgetTyped } from '../ui/window-memory'
import { composerBox } from './focus'
import { saveDraft } from './keep-drafts'
import { draftOf, editDraft } from './store'

/** What was typed while the window opened goes below what the draft holds, and the caret goes with it. */
export function takeOverTyping(draftKey: string): void {
  const typed = takeTyped()
  if (!typed) return
  const { text, start, end } = typed
  const before = draftOf(draftKey).text.replace(/(?<=[^\n])$/, '\n')
  flushSync(() => editDraft(draftKey, { text: before + text }))
  composerBox()?.setSelectionRange(before.length + start, before.length + end)
  void saveDraft(draftKey).then(forgetTyped)
}

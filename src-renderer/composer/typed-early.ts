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
  const draft = draftOf(draftKey).text
  // Loom may have ended after it saved the draft, and before it forgot the text.
  const isThere = `\n${draft}`.endsWith(`\n${text}`)
  const before = isThere ? draft.slice(0, -text.length) : draft.replace(/(?<=[^\n])$/, '\n')
  flushSync(() => editDraft(draftKey, { text: before + text }))
  composerBox()?.setSelectionRange(before.length + start, before.length + end)
  void saveDraft(draftKey).then(forgetTyped)
}

import { flushSync } from 'react-dom'
import { takeTyped } from '../opening/opening'
import { composerBox } from './focus'
import { draftOf, editDraft } from './store'

/** What was typed while the window opened goes below what the draft holds, and the caret goes with it. */
export function takeOverTyping(draftKey: string): void {
  const { text, start, end } = takeTyped()
  if (text === '') return
  const before = draftOf(draftKey).text.replace(/(?<=[^\n])$/, '\n')
  flushSync(() => editDraft(draftKey, { text: before + text }))
  composerBox()?.setSelectionRange(before.length + start, before.length + end)
}

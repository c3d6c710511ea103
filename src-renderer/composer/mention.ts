import { mentionOf } from '@shared/mentions'
import { openSession, useSessions } from '../sessions/store'
import { announce } from '../ui/announce'
import { composerBox, focusComposer } from './focus'
import { draftOf, editDraft } from './store'
import { typeInto } from './text-box'

/** Adds `@path` to the open session's draft, and puts the focus there. `path` is relative, with `/`. */
export function mentionInDraft(path: string): void {
  const key = showDraft()
  if (key === null) return
  addWord(key, mentionOf(path))
  announce(`Added ${path} to the message.`)
  focusComposer()
}

/** The same for text that needs lines of its own, such as a command's output. */
export function appendToDraft(block: string): void {
  const key = showDraft()
  if (key === null) return
  editDraft(key, {
    text: `${[draftOf(key).text.trimEnd(), block].filter(Boolean).join('\n\n')}\n`,
    error: null,
  })
  announce('Added to the message.')
  focusComposer()
}

/** At the caret where the user is in that draft's box, and else at its end. */
export function addWord(key: string, word: string): void {
  const { text } = draftOf(key)
  const box = composerBox()
  const isThere = box?.dataset.draft === key && box === document.activeElement
  const at = isThere ? box.selectionEnd : text.length
  const spaced = `${/\S/.test(text.charAt(at - 1)) ? ' ' : ''}${word} `
  if (isThere) typeInto(box, { start: at, end: at, text: spaced })
  else editDraft(key, { text: text + spaced })
}

/** Leaves a task or a process for the session. Gives its draft's key. */
function showDraft(): string | null {
  const { openId, workspace } = useSessions.getState()
  const key = openId ?? workspace
  if (key !== null && composerBox()?.dataset.draft !== key) openSession(openId)
  return key
}

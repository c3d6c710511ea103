import { type KeyboardEvent, type ReactNode, useState } from 'react'
import { pasteFiles } from './attachments'
import { COMPOSER_ID, forgetComposing, noteComposing, sendOnEnter } from './focus'
import { editLastOnKey } from './inbox'
import { mentionQueryAt } from './mention-query'
import { isRecalling } from './recall'
import { keyOf, type Place, recallOnArrow } from './recall-keys'
import { editDraft, useDraft } from './store'
import { useCommandSuggestions } from './suggest-commands'
import { useFileSuggestions } from './suggest-files'
import { completionAria, SuggestionPopup } from './suggestion-popup'
import { useCompletion } from './use-completion'

interface MessageBoxProps extends Place {
  placeholder: string
  send(): void
}

/** All that a key press draws again. */
export function MessageBox({ placeholder, send, ...place }: MessageBoxProps): ReactNode {
  const key = keyOf(place)
  const text = useDraft(key, (draft) => draft.text)
  const recalling = useDraft(key, isRecalling)
  const [isFocused, setFocused] = useState(false)
  const [typed, setTyped] = useState<{ text: string; caret: number }>()
  // Text that the arrows have brought back opens no popup, which would take the arrows.
  const isTyping = isFocused && typed?.text === text
  const mention = isTyping ? mentionQueryAt(text, typed.caret) : undefined
  const files = useFileSuggestions(place.workspace, text, mention)
  const commands = useCommandSuggestions(place.workspace, isTyping || (isFocused && !recalling) ? text : '')
  const completion = useCompletion(text, files ?? commands, send)

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    noteComposing()
    if (completion.takesKey(event) || editLastOnKey(event)) return
    if (recallOnArrow(event, place)) setTyped(undefined)
    else sendOnEnter(event, send)
  }

  return (
    <SuggestionPopup completion={completion}>
      <textarea
        id={COMPOSER_ID}
        aria-label="Message"
        {...completionAria(completion)}
        placeholder={placeholder}
        data-default-focus
        data-draft={key}
        dir="auto"
        value={text}
        onChange={({ target }) => {
          editDraft(key, { text: target.value, error: null })
          setTyped({ text: target.value, caret: target.selectionEnd })
        }}
        onSelect={({ currentTarget: { selectionEnd: caret } }) =>
          setTyped((before) => (before && before.caret !== caret ? { ...before, caret } : before))
        }
        onKeyDown={onKeyDown}
        onPointerDown={noteComposing}
        onFocus={() => setFocused(true)}
        onBlur={() => {
          setFocused(false)
          forgetComposing()
        }}
        onPaste={(event) => pasteFiles(key, event)}
      />
    </SuggestionPopup>
  )
}

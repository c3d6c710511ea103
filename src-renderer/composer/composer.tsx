import { ArrowUp, Square } from 'lucide-react'
import { type ClipboardEvent, type KeyboardEvent, type ReactNode, useEffect } from 'react'
import { isWorking, stopTurn, useConversation } from '../conversation/store'
import { Button, IconButton } from '../ui/button'
import { Callout } from '../ui/feedback'
import { ESCAPE, isSubmitKey } from '../ui/keys'
import { AttachButton, Attachments } from './attachments'
import { useChoices } from './choices'
import { COMPOSER_ID, focusComposer, forgetComposing, noteComposing } from './focus'
import { Inbox } from './inbox'
import { ModePicker } from './mode-picker'
import { ModelPicker } from './model-picker'
import { canSend, sendDraft } from './send'
import { attachImages, editDraft, EMPTY_DRAFT, useDrafts } from './store'
import './composer.css'

export function Composer({ workspace }: { workspace: string }): ReactNode {
  const sessionId = useConversation((state) => state.sessionId)
  const working = useConversation(isWorking)
  const isAsked = useConversation(({ view }) => view?.live.prompts[0]?.type === 'question')
  const choices = useChoices()
  const key = sessionId ?? workspace
  const draft = useDrafts((state) => state.drafts[key] ?? EMPTY_DRAFT)

  useEffect(focusComposer, [key])

  function send(): void {
    void sendDraft(workspace, sessionId, choices)
    focusComposer()
    noteComposing()
  }

  function stop(): void {
    stopTurn()
    focusComposer()
  }

  function onKeyDown(event: KeyboardEvent): void {
    noteComposing()
    if (!isSubmitKey(event.nativeEvent)) return
    event.preventDefault()
    send()
  }

  function onPaste(event: ClipboardEvent): void {
    const { files } = event.clipboardData
    // A copy from a spreadsheet holds both its text and a picture of it. The text is what is meant.
    const text = event.clipboardData.getData('text/plain')
    if (files.length === 0 || (text !== '' && event.clipboardData.types.includes('text/html'))) return
    event.preventDefault()
    void attachImages(key, [...files])
  }

  return (
    <div className="composer">
      <Inbox />
      {draft.error && <Callout tone="bad">{draft.error}</Callout>}
      <div className="composer-box">
        <Attachments draftKey={key} draft={draft} />
        <textarea
          id={COMPOSER_ID}
          aria-label="Message"
          placeholder={placeholderFor(working, isAsked)}
          data-default-focus
          dir="auto"
          value={draft.text}
          onChange={(event) => editDraft(key, { text: event.target.value, error: null })}
          onKeyDown={onKeyDown}
          onPointerDown={noteComposing}
          onBlur={forgetComposing}
          onPaste={onPaste}
        />
        <div className="composer-actions row">
          <AttachButton draftKey={key} />
          <ModelPicker model={choices.model} />
          <span className="grow" />
          {working && (
            <Button icon={Square} shortcut={ESCAPE} onClick={stop}>
              Stop
            </Button>
          )}
          <IconButton look="primary" icon={ArrowUp} label="Send" disabled={!canSend(draft)} onClick={send} />
        </div>
      </div>
      <ModePicker mode={choices.permission_mode} />
    </div>
  )
}

function placeholderFor(working: boolean, isAsked: boolean): string {
  if (isAsked) return 'Shift+Tab to answer, or add to the request…'
  return working ? 'Add to the request while it works…' : 'Ask a question or describe a change…'
}

import { ArrowUp, Square } from 'lucide-react'
import { type ReactNode, useEffect } from 'react'
import { isWorking, stopTurn, useConversation } from '../conversation/store'
import { ProcessBadge, ProcessProblem } from '../processes/badge'
import { dismissOnEscape, ProcessAnswer } from '../processes/command-answer'
import { Button, IconButton } from '../ui/button'
import { Callout } from '../ui/feedback'
import { ESCAPE } from '../ui/keys'
import { AttachButton, Attachments, pasteImages } from './attachments'
import { useChoices } from './choices'
import { COMPOSER_ID, focusComposer, forgetComposing, noteComposing, sendOnEnter } from './focus'
import { Inbox } from './inbox'
import { ModePicker } from './mode-picker'
import { ModelControls } from './model-controls'
import { canSend, sendDraft } from './send'
import { SlashHints, useSlashHints } from './slash-hints'
import { editDraft, EMPTY_DRAFT, useDrafts } from './store'
import './composer.css'

export function Composer({ workspace }: { workspace: string }): ReactNode {
  const sessionId = useConversation((state) => state.sessionId)
  const working = useConversation(isWorking)
  const isAsked = useConversation(({ view }) => view?.live.prompts[0]?.type === 'question')
  const choices = useChoices()
  const key = sessionId ?? workspace
  const draft = useDrafts((state) => state.drafts[key] ?? EMPTY_DRAFT)
  const hints = useSlashHints(workspace, draft.text, (text) => editDraft(key, { text, error: null }))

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

  return (
    <div className="composer" onKeyDown={dismissOnEscape}>
      <Inbox />
      <ProcessProblem />
      <ProcessAnswer />
      {draft.error && <Callout tone="bad">{draft.error}</Callout>}
      {!draft.error && <SlashHints {...hints} />}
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
          onKeyDown={(event) => (hints.takesKey(event) ? noteComposing() : sendOnEnter(event, send))}
          onPointerDown={noteComposing}
          onBlur={forgetComposing}
          onPaste={(event) => pasteImages(key, event)}
        />
        <div className="composer-actions row">
          <AttachButton draftKey={key} />
          <ProcessBadge />
          <ModelControls workspace={workspace} />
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

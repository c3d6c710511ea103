import { ArrowUp, Info, Square, X } from 'lucide-react'
import { type ReactNode, useEffect } from 'react'
import { FailureCallout } from '../conversation/failure'
import { isWorking, stopTurn, useConversation } from '../conversation/store'
import { ProcessBadge, ProcessProblem } from '../processes/badge'
import { dismissOnEscape, ProcessAnswer } from '../processes/command-answer'
import { announce } from '../ui/announce'
import { Button, IconButton } from '../ui/button'
import { Callout } from '../ui/feedback'
import { ESCAPE } from '../ui/keys'
import { AttachButton, Attachments } from './attachments'
import { currentChoices, useChoices } from './choices'
import { DropZone } from './drop-zone'
import { focusComposer, noteComposing } from './focus'
import { Inbox } from './inbox'
import { MessageBox } from './message-box'
import { ModePicker } from './mode-picker'
import { ModelControls } from './model-controls'
import { canSend, sendDraft } from './send'
import { editDraft, useDraft } from './store'
import './composer.css'

/** It reads nothing that typing changes. */
export function Composer({ workspace }: { workspace: string }): ReactNode {
  const sessionId = useConversation((state) => state.sessionId)
  const working = useConversation(isWorking)
  const isAsked = useConversation(({ view }) => view?.live.prompts[0]?.type === 'question')
  const choices = useChoices()
  const key = sessionId ?? workspace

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
      {sessionId !== null && <Inbox key={sessionId} sessionId={sessionId} />}
      <ProcessProblem />
      <ProcessAnswer />
      <Note draftKey={key} />
      {/* A retry may follow a switch of model at once, before this is drawn again. */}
      <Problem draftKey={key} send={() => void sendDraft(workspace, sessionId, currentChoices())} />
      <div className="composer-box">
        <Attachments draftKey={key} />
        <MessageBox
          workspace={workspace}
          sessionId={sessionId}
          placeholder={placeholderFor(working, isAsked)}
          send={send}
        />
        <div className="composer-actions row">
          <AttachButton draftKey={key} />
          <ProcessBadge />
          <ModelControls workspace={workspace} />
          {working && (
            <Button className="stop-turn" title="Stop" icon={Square} shortcut={ESCAPE} onClick={stop}>
              <span>Stop</span>
            </Button>
          )}
          <SendButton draftKey={key} send={send} />
        </div>
        <DropZone draftKey={key} />
      </div>
      <ModePicker mode={choices.permission_mode} />
    </div>
  )
}

interface DraftProps {
  draftKey: string
  send(): void
}

function SendButton({ draftKey, send }: DraftProps): ReactNode {
  const isReady = useDraft(draftKey, canSend)
  return <IconButton look="primary" icon={ArrowUp} label="Send" disabled={!isReady} onClick={send} />
}

function Problem({ draftKey, send }: DraftProps): ReactNode {
  const error = useDraft(draftKey, (draft) => draft.error)
  const failure = useDraft(draftKey, (draft) => draft.failure)
  if (error && failure) return <FailureCallout error={failure} text={error} onRetry={send} />
  return error && <Callout tone="bad">{error}</Callout>
}

function Note({ draftKey }: { draftKey: string }): ReactNode {
  const note = useDraft(draftKey, (draft) => draft.note)
  useEffect(() => {
    if (note) announce(note)
  }, [note])
  if (!note) return null

  function dismiss(): void {
    editDraft(draftKey, { note: null })
    focusComposer()
  }

  return (
    <p className="composer-note row">
      <Info />
      <span className="grow">{note}</span>
      {/* Sending clears it too, so it need not stand between the box and a prompt. */}
      <IconButton icon={X} label="Dismiss" tabIndex={-1} onClick={dismiss} />
    </p>
  )
}

function placeholderFor(working: boolean, isAsked: boolean): string {
  if (isAsked) return 'Shift+Tab to answer, or add to the request…'
  return working ? 'Add to the request while it works…' : 'Ask anything. @ for files, / for commands'
}

import type { RuleLevel } from '@shared/permissions'
import { type Approval, type ApprovalAnswer, TASK_APPROVALS } from '@shared/prompts'
import { Maximize2, Minimize2, ShieldQuestion } from 'lucide-react'
import { type ReactNode, useRef, useState } from 'react'
import { call } from '../client/call'
import { hasDraft, useDrafts } from '../composer/store'
import { Button, IconButton } from '../ui/button'
import { Callout } from '../ui/feedback'
import { Revealed } from '../ui/revealed'
import { useArmed } from '../ui/use-armed'
import { useRequest } from '../ui/use-request'
import { AlwaysRules } from './always-rules'
import { CommandPreview } from './command-preview'
import { DenyForm } from './deny-form'
import { denyWords } from './deny-words'
import { EditPreview } from './edit-preview'
import { GrantFields } from './grant-fields'
import { type DockedProps, PromptFrame } from './prompt-frame'
import { ALWAYS, APPROVE, DENY } from './shortcuts'
import { useShortcut } from '../ui/use-shortcut'
import { useEdits } from './store'
import { UnsentMessage } from './unsent-message'

interface ApprovalDialogProps extends DockedProps {
  approval: Approval
}

/** It never takes the focus, so typing goes on undisturbed. Its shortcuts work from anywhere, unless a message is unsent. */
export function ApprovalDialog({ sessionId, mode, approval, isHeld, tools }: ApprovalDialogProps): ReactNode {
  const { id, preview, always, choices } = approval
  const isReplacing = approval.tool === TASK_APPROVALS.replace
  const frame = useRef<HTMLElement>(null)
  const [shown, setShown] = useState(preview.type !== 'edit')
  const armed = useArmed(shown ? id : null) && !isHeld
  const [denying, setDenying] = useState(false)
  const [reason, setReason] = useState('')
  const [level, setLevel] = useState<RuleLevel>('workspace')
  const [grants, setGrants] = useState(preview.type === 'task' ? preview.grants : undefined)
  const [heldBack, setHeldBack] = useState(false)
  const isUnsent = useDrafts(({ drafts }) => hasDraft(drafts[sessionId]))
  const [enlarged, setEnlarged] = useState(false)
  const edited = useEdits((edits) => edits[id])
  const request = useRequest<object>()
  const answered = request.pending || request.value !== undefined
  const canApprove = armed && !answered && !denying && !(preview.type === 'command' && edited?.trim() === '')

  if (heldBack && !isUnsent) setHeldBack(false)

  function answer(answer: ApprovalAnswer, onTaken?: () => void): void {
    if (answered) return
    request.run(async () => {
      const taken = await call('sessions.approve', { session_id: sessionId, id, ...answer })
      onTaken?.()
      return taken
    })
  }

  function approve(always: boolean): void {
    if (canApprove && (!always || approval.always !== null))
      answer({ approved: true, always, level, edited, grants })
  }

  function approveByKey(always: boolean): void {
    // The key may be meant to send the message, and the message may say no.
    if (isUnsent && !frame.current?.contains(document.activeElement)) setHeldBack(true)
    else approve(always)
  }

  /** Nobody would read why the files are kept. */
  function deny(): void {
    if (isReplacing) answer({ approved: false })
    else setDenying(true)
  }

  function stopDenying(): void {
    setDenying(false)
    frame.current?.focus()
  }

  useShortcut(APPROVE, () => approveByKey(false))
  useShortcut(ALWAYS, () => approveByKey(true))
  useShortcut(DENY, () => isHeld || deny())

  const allTools = (
    <>
      {preview.type === 'edit' && (
        <IconButton
          icon={enlarged ? Minimize2 : Maximize2}
          label={enlarged ? 'Shrink the diff' : 'Enlarge the diff'}
          onClick={() => setEnlarged(!enlarged)}
        />
      )}
      {tools}
    </>
  )

  return (
    <PromptFrame
      ref={frame}
      icon={ShieldQuestion}
      heading={<Revealed text={approval.title} />}
      from={preview.type === 'task' ? undefined : approval.source?.label}
      tools={allTools}
      data-enlarged={enlarged}
    >
      <p className="prompt-reason">
        <Revealed text={approval.reason} />
      </p>
      {preview.type === 'edit' && (
        <EditPreview approval={approval} preview={preview} onShown={() => setShown(true)} />
      )}
      {preview.type === 'command' && <CommandPreview approval={approval} preview={preview} />}
      {preview.type === 'list' && (
        <ul
          className={
            choices && !isReplacing ? 'preview-lines verbatim' : 'preview-text preview-list mono verbatim'
          }
        >
          {preview.lines.map((line, index) => (
            <li key={index}>
              <Revealed text={line} />
            </li>
          ))}
        </ul>
      )}
      {preview.type === 'task' && (
        <div className="preview-task stack">
          <p className="verbatim" dir="auto">
            <Revealed text={preview.goal} />
          </p>
          <GrantFields mode={mode} grants={grants ?? preview.grants} onChange={setGrants} />
        </div>
      )}
      <footer className="stack">
        {request.error && <Callout tone="bad">{request.error}</Callout>}
        {denying ? (
          <DenyForm
            words={denyWords(approval, reason)}
            reason={reason}
            onChange={setReason}
            onDeny={() => answer({ approved: false, reason: reason.trim() || undefined })}
            onBack={stopDenying}
          />
        ) : (
          <div className="prompt-actions row">
            <Button look="primary" shortcut={APPROVE} disabled={!canApprove} onClick={() => approve(false)}>
              {choices?.approve ?? (edited === undefined ? 'Approve once' : 'Approve my version')}
            </Button>
            {always !== null && (
              <Button shortcut={ALWAYS} disabled={!canApprove} onClick={() => approve(true)}>
                Always allow
              </Button>
            )}
            <Button shortcut={DENY} disabled={answered || isHeld} onClick={deny}>
              {choices?.deny ?? 'Deny'}
              {!isReplacing && '…'}
            </Button>
          </div>
        )}
        {always !== null && !denying && (
          <AlwaysRules
            rules={approval.rules}
            hasEditedCommand={preview.type === 'command' && edited !== undefined}
            level={level}
            onLevel={setLevel}
          />
        )}
        {heldBack && !denying && (
          <UnsentMessage
            sessionId={sessionId}
            onDeny={(reason, onTaken) => answer({ approved: false, reason }, onTaken)}
          />
        )}
      </footer>
    </PromptFrame>
  )
}

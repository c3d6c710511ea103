import type { Approval, ApprovalAnswer } from '@shared/prompts'
import { counted } from '@shared/words'
import { Maximize2, Minimize2, ShieldQuestion } from 'lucide-react'
import { type ReactNode, useRef, useState } from 'react'
import { hasDraft, useDrafts } from '../composer/store'
import { announce } from '../ui/announce'
import { Button, IconButton } from '../ui/button'
import { Callout } from '../ui/feedback'
import { Revealed } from '../ui/revealed'
import { useRequest } from '../ui/use-request'
import { useShortcut } from '../ui/use-shortcut'
import { ApprovalBody } from './approval-body'
import { DenyForm } from './deny-form'
import { type DockedProps, PromptFrame } from './prompt-frame'
import { ReviewList } from './review-list'
import { isEdit } from './review-rows'
import { APPROVE_ALL, DENY_ALL } from './shortcuts'
import { UnsentMessage } from './unsent-message'
import { useReview } from './use-review'

interface ApprovalDialogProps extends DockedProps {
  /** One of any kind, or all the edits that wait. */
  approvals: Approval[]
}

/** It never takes the focus, so typing goes on undisturbed. Its shortcuts work from anywhere, unless a message is unsent. */
export function ApprovalDialog({
  sessionId,
  mode,
  approvals,
  isHeld,
  tools,
}: ApprovalDialogProps): ReactNode {
  const frame = useRef<HTMLElement>(null)
  const review = useReview(sessionId, approvals)
  const { entries, current, covered, isBusy } = review
  const [enlarged, setEnlarged] = useState(false)
  const [hasShown, setHasShown] = useState(false)
  /** The reason for denying all, while its form is open. */
  const [reason, setReason] = useState<string | null>(null)
  const [heldBack, setHeldBack] = useState(false)
  const isUnsent = useDrafts(({ drafts }) => hasDraft(drafts[sessionId]))
  const request = useRequest<void>()
  const isJoint = entries.length > 1
  const open = entries.filter(({ state }) => state === 'open')
  const unopened = open.filter((entry) => entry.needsLook && (hasShown || entry !== current)).length
  const isDenyingAll = isJoint && reason !== null
  const canApproveAll = isJoint && hasShown && covered.length > 0 && !isHeld && !isBusy && !isDenyingAll

  if (heldBack && !isUnsent) setHeldBack(false)
  if (!isJoint && reason !== null) setReason(null)

  const hasFocus = (): boolean => frame.current?.contains(document.activeElement) ?? false

  /** The control that has the focus is about to go, while the review may go on. */
  function keepFocus(): void {
    if (hasFocus() && !document.activeElement?.closest('.review-list')) frame.current?.focus()
  }

  function byKey(approve: () => void): void {
    // The key may be meant to send the message, and the message may say no.
    if (isUnsent && !hasFocus()) setHeldBack(true)
    else approve()
  }

  async function answer(approval: Approval, given: ApprovalAnswer): Promise<void> {
    keepFocus()
    await review.answer(approval, given)
    if (isJoint) announce(`${given.approved ? 'Approved' : 'Denied'}: ${approval.title}.`)
  }

  function answerAll(all: Approval[], given: ApprovalAnswer, onTaken?: () => void): void {
    if (isBusy) return
    keepFocus()
    request.run(async () => {
      await review.answerAll(all, given)
      setReason(null)
      onTaken?.()
      if (isJoint) announce(`${given.approved ? 'Approved' : 'Denied'} ${counted(all.length, 'edit')}.`)
    })
  }

  function approveAll(): void {
    if (canApproveAll) answerAll(covered, { approved: true })
  }

  function denyAll(words: string, onTaken?: () => void): void {
    const all = open.map(({ approval }) => approval)
    answerAll(all, { approved: false, reason: words.trim() || undefined }, onTaken)
  }

  useShortcut(APPROVE_ALL, () => isJoint && byKey(approveAll))
  useShortcut(DENY_ALL, () => isJoint && !isHeld && setReason(reason ?? ''))

  if (!current) return null
  const { approval } = current

  const allTools = (
    <>
      {isJoint && (
        <div className="review-actions row">
          <Button shortcut={APPROVE_ALL} disabled={!canApproveAll} onClick={approveAll}>
            {unopened > 0 ? `Approve ${open.length - unopened} of ${open.length}` : 'Approve all'}
          </Button>
          <Button shortcut={DENY_ALL} disabled={isHeld || isBusy} onClick={() => setReason(reason ?? '')}>
            Deny all…
          </Button>
        </div>
      )}
      {isEdit(approval) && (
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
      heading={
        isJoint ? (
          <>
            {counted(open.length, 'edit')}
            <span className="review-heading"> to review</span>
          </>
        ) : (
          <Revealed text={approval.title} />
        )
      }
      from={isJoint || approval.preview.type === 'task' ? undefined : approval.source?.label}
      tools={allTools}
      data-enlarged={enlarged}
    >
      <div className="review" data-joint={isJoint}>
        {isJoint && <ReviewList review={review} />}
        <ApprovalBody
          key={approval.id}
          entry={current}
          mode={mode}
          isJoint={isJoint}
          isHeld={isHeld || review.isHandedOver || isBusy}
          isPaused={isDenyingAll}
          onShown={() => {
            setHasShown(true)
            review.noteShown(approval)
          }}
          onAnswer={(given) => answer(approval, given)}
          onLeave={keepFocus}
          byKey={byKey}
        >
          {request.error && <Callout tone="bad">{request.error}</Callout>}
          {isDenyingAll && (
            <DenyForm
              words={{ button: 'Deny all', placeholder: 'Tell the model why (optional)' }}
              reason={reason}
              onChange={setReason}
              onDeny={() => denyAll(reason)}
              onBack={() => {
                keepFocus()
                setReason(null)
              }}
            />
          )}
          {heldBack && !isDenyingAll && (
            <UnsentMessage sessionId={sessionId} deniesAll={open.length > 1} onDeny={denyAll} />
          )}
        </ApprovalBody>
      </div>
    </PromptFrame>
  )
}

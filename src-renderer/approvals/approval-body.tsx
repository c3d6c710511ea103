import type { PermissionMode, RuleLevel } from '@shared/permissions'
import { type ApprovalAnswer, TASK_APPROVALS } from '@shared/prompts'
import { type ReactNode, useEffectEvent, useLayoutEffect, useState } from 'react'
import { Button } from '../ui/button'
import { Callout } from '../ui/feedback'
import { Revealed } from '../ui/revealed'
import { tabStopIfScrolling } from '../ui/tab-stop'
import { useArmed } from '../ui/use-armed'
import { useRequest } from '../ui/use-request'
import { useShortcut } from '../ui/use-shortcut'
import { AlwaysRules } from './always-rules'
import { CommandPreview } from './command-preview'
import { DenyForm } from './deny-form'
import { denyWords } from './deny-words'
import { EditPreview } from './edit-preview'
import { GrantFields } from './grant-fields'
import { isEdit } from './review-rows'
import { ALWAYS, APPROVE, DENY } from './shortcuts'
import { type Choice, isAllRejected, useChoices, wasLost } from './store'
import type { Entry } from './use-review'

const WAS_LOST = 'Your version was too long to outlast the reload, so this is the model’s again.'

interface ApprovalBodyProps {
  entry: Entry
  mode?: PermissionMode
  isJoint: boolean
  /** It takes no answer for now. */
  isHeld: boolean
  /** Its buttons give way to `children`. */
  isPaused: boolean
  onShown(): void
  onAnswer(answer: ApprovalAnswer): Promise<void>
  /** Some of its controls are about to go. */
  onLeave(): void
  /** Runs an approval that a shortcut gives, if the key was surely meant so. */
  byKey(approve: () => void): void
  /** For its footer. */
  children: ReactNode
}

/** What one call would do, and the answers to it. */
export function ApprovalBody({
  entry,
  mode,
  isJoint,
  isHeld,
  isPaused,
  ...dialog
}: ApprovalBodyProps): ReactNode {
  const { approval } = entry
  const { id, preview, always, choices, source } = approval
  const isReplacing = approval.tool === TASK_APPROVALS.replace
  const [shown, setShown] = useState(preview.type !== 'edit')
  const armed = useArmed(shown ? id : null) && !isHeld
  const [denying, setDenying] = useState(false)
  const [reason, setReason] = useState('')
  const [level, setLevel] = useState<RuleLevel>('workspace')
  const [grants, setGrants] = useState(preview.type === 'task' ? preview.grants : undefined)
  const choice = useChoices((all) => all[id])
  const request = useRequest<boolean>()
  const answered = request.pending || request.value !== undefined
  const isEmptyCommand = preview.type === 'command' && choice?.edited?.trim() === ''
  const canApprove = armed && !answered && !denying && !isPaused && !isEmptyCommand
  const canAlways = canApprove && always !== null && !isAllRejected(choice)
  const why = [isJoint && source && `${source.label}.`, wasLost(id) && WAS_LOST, approval.reason]

  const leave = useEffectEvent(dialog.onLeave)
  useLayoutEffect(() => () => leave(), [])

  function answer(answer: ApprovalAnswer): void {
    if (!answered) request.run(() => dialog.onAnswer(answer).then(() => true))
  }

  function approve(always: boolean): void {
    if (always ? canAlways : canApprove) answer({ approved: true, always, level, grants })
  }

  /** Nobody would read why the files are kept. */
  function deny(): void {
    if (isReplacing) answer({ approved: false })
    else setDenying(true)
  }

  function stopDenying(): void {
    dialog.onLeave()
    setDenying(false)
  }

  useShortcut(APPROVE, () => dialog.byKey(() => approve(false)))
  useShortcut(ALWAYS, () => dialog.byKey(() => approve(true)))
  useShortcut(DENY, () => isHeld || isPaused || deny())

  return (
    <div className="approval">
      <p ref={tabStopIfScrolling} className="prompt-reason">
        <Reason text={why.filter(Boolean).join(' ')} />
      </p>
      {isEdit(approval) && (
        <EditPreview
          approval={approval}
          onShown={() => {
            setShown(true)
            dialog.onShown()
          }}
        />
      )}
      {preview.type === 'command' && <CommandPreview approval={approval} preview={preview} />}
      {preview.type === 'list' && (
        <ul
          ref={tabStopIfScrolling}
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
          <p ref={tabStopIfScrolling} className="verbatim" dir="auto">
            <Revealed text={preview.goal} />
          </p>
          <GrantFields mode={mode} grants={grants ?? preview.grants} onChange={setGrants} />
        </div>
      )}
      <footer className="stack">
        {request.error && <Callout tone="bad">{request.error}</Callout>}
        {denying && !isPaused && (
          <DenyForm
            words={denyWords(approval, reason)}
            reason={reason}
            onChange={setReason}
            onDeny={() => answer({ approved: false, reason: reason.trim() || undefined })}
            onBack={stopDenying}
          />
        )}
        {!denying && !isPaused && (
          <>
            <div className="prompt-actions row">
              <Button look="primary" shortcut={APPROVE} disabled={!canApprove} onClick={() => approve(false)}>
                {choices?.approve ?? approvalWords(choice)}
              </Button>
              {always !== null && (
                <Button shortcut={ALWAYS} disabled={!canAlways} onClick={() => approve(true)}>
                  Always allow
                </Button>
              )}
              <Button shortcut={DENY} disabled={answered || isHeld} onClick={deny}>
                {choices?.deny ?? 'Deny'}
                {!isReplacing && '…'}
              </Button>
            </div>
            {always !== null && (
              <AlwaysRules
                rules={approval.rules}
                hasEditedCommand={preview.type === 'command' && choice !== undefined}
                level={level}
                onLevel={setLevel}
              />
            )}
          </>
        )}
        {dialog.children}
      </footer>
    </div>
  )
}

/** The policy quotes commands in backticks. One that has backticks of its own stays as it is written. */
function Reason({ text }: { text: string }): ReactNode {
  return text.split(/(?<=^|\s)`([^`]+)`(?=[\s,.:;]|$)/).map((part, index) => {
    const shown = <Revealed key={index} text={part} />
    return index % 2 === 0 ? shown : <code key={index}>{shown}</code>
  })
}

function approvalWords(choice: Choice | undefined): string {
  if (!choice) return 'Approve once'
  if (isAllRejected(choice)) return 'Reject all hunks'
  return choice.rejected?.length ? 'Approve in part' : 'Approve my version'
}

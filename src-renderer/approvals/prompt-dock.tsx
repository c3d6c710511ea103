import type { PermissionMode } from '@shared/permissions'
import type { Prompt } from '@shared/prompts'
import { counted } from '@shared/words'
import { type ReactNode, useState } from 'react'
import { stopTurn, useConversation } from '../conversation/store'
import { CommandQuestion } from '../terminal/command-question'
import { Button } from '../ui/button'
import { ESCAPE } from '../ui/keys'
import { ApprovalDialog } from './approval-dialog'
import { QuestionDialog } from './question-dialog'
import { isEdit } from './review-rows'
import { useHandover } from './use-handover'
import './approvals.css'
import './review.css'

/** The conversation's prompts sit above the composer, and leave the conversation in reach. */
export function PromptDock(): ReactNode {
  const sessionId = useConversation((state) => state.sessionId)
  const prompts = useConversation((state) => state.view?.live.prompts) ?? []
  const mode = useConversation((state) => state.view?.session.permission_mode)
  const stop = (
    <Button look="quiet" shortcut={ESCAPE} onClick={stopTurn}>
      Stop turn
    </Button>
  )
  return (
    sessionId !== null && <SessionPrompts sessionId={sessionId} mode={mode} prompts={prompts} tools={stop} />
  )
}

interface SessionPromptsProps {
  sessionId: string
  mode?: PermissionMode
  prompts: Prompt[]
  /** Buttons for the header. */
  tools?: ReactNode
}

/**
 * The oldest first, and edits all together. Its shortcuts work from anywhere, so only one of these may be on screen.
 */
export function SessionPrompts({ sessionId, mode, prompts, tools }: SessionPromptsProps): ReactNode {
  const edits = prompts.filter(isEdit)
  // A review is seen through, though a command may have come in between its edits.
  const [wasReviewing, setReviewing] = useState(false)
  const isReviewing = edits.length > 0 && (wasReviewing || edits[0] === prompts[0])
  if (wasReviewing !== isReviewing) setReviewing(isReviewing)
  const prompt = isReviewing ? edits[0] : prompts[0]
  const key = isReviewing ? `edits of ${sessionId}` : prompt?.id
  const waiting = prompts.length - (isReviewing ? edits.length : 1)
  const isHeld = useHandover(key ?? null)
  const Asking = prompt?.type === 'question' && prompt.command ? CommandQuestion : QuestionDialog
  const shared = {
    sessionId,
    mode,
    isHeld,
    tools: (
      <>
        {waiting > 0 && <span className="badge">{waiting} more</span>}
        {tools}
      </>
    ),
  }
  return (
    <>
      <p className="offscreen" aria-live="assertive">
        {isReviewing && edits.length > 1
          ? `${counted(edits.length, 'edit')} wait for your approval.`
          : prompt &&
            `${prompt.source?.label ?? 'Loom'} ${prompt.type === 'approval' ? 'asks for your approval' : 'has a question'}.`}
      </p>
      {prompt?.type === 'approval' && (
        <ApprovalDialog key={key} approvals={isReviewing ? edits : [prompt]} {...shared} />
      )}
      {prompt?.type === 'question' && <Asking key={key} question={prompt} {...shared} />}
    </>
  )
}

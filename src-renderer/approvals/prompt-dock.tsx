import type { PermissionMode } from '@shared/permissions'
import type { Prompt } from '@shared/prompts'
import { type ReactNode, useState } from 'react'
import { stopTurn, useConversation } from '../conversation/store'
import { Button } from '../ui/button'
import { ESCAPE } from '../ui/keys'
import { useArmed } from '../ui/use-armed'
import { ApprovalDialog } from './approval-dialog'
import { QuestionDialog } from './question-dialog'
import './approvals.css'

/** Longer than a second press of the key that answered the prompt before. */
const HANDOVER_MS = 700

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

/** One at a time, oldest first. Its shortcuts work from anywhere, so only one of these may be on screen. */
export function SessionPrompts({ sessionId, mode, prompts, tools }: SessionPromptsProps): ReactNode {
  const [prompt] = prompts
  const isHeld = useHandover(prompt?.id ?? null)
  const shared = {
    sessionId,
    mode,
    isHeld,
    tools: (
      <>
        {prompts.length > 1 && <span className="badge">{prompts.length - 1} more</span>}
        {tools}
      </>
    ),
  }
  return (
    <>
      <p className="offscreen" aria-live="assertive">
        {prompt &&
          `${prompt.source?.label ?? 'Loom'} ${prompt.type === 'approval' ? 'asks for your approval' : 'has a question'}.`}
      </p>
      {prompt?.type === 'approval' && <ApprovalDialog key={prompt.id} approval={prompt} {...shared} />}
      {prompt?.type === 'question' && <QuestionDialog key={prompt.id} question={prompt} {...shared} />}
    </>
  )
}

/** True for a moment after one prompt has taken the place of another. */
function useHandover(id: string | null): boolean {
  const [shown, setShown] = useState({ id, follows: false })
  if (shown.id !== id) setShown({ id, follows: shown.id !== null })
  return !useArmed(id, HANDOVER_MS) && shown.follows
}

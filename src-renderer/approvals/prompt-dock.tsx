import type { ReactNode } from 'react'
import { useConversation } from '../conversation/store'
import { ApprovalDialog } from './approval-dialog'
import { QuestionDialog } from './question-dialog'
import './approvals.css'

/** Prompts sit above the composer, one at a time, and leave the conversation in reach. */
export function PromptDock(): ReactNode {
  const sessionId = useConversation((state) => state.sessionId)
  const prompts = useConversation((state) => state.view?.live.prompts) ?? []
  const [prompt] = prompts
  return (
    <>
      <p className="offscreen" aria-live="assertive">
        {prompt && (prompt.type === 'approval' ? 'Loom asks for your approval.' : 'Loom has a question.')}
      </p>
      {sessionId !== null && prompt?.type === 'approval' && (
        <ApprovalDialog key={prompt.id} sessionId={sessionId} approval={prompt} queued={prompts.length - 1} />
      )}
      {sessionId !== null && prompt?.type === 'question' && (
        <QuestionDialog key={prompt.id} sessionId={sessionId} question={prompt} />
      )}
    </>
  )
}

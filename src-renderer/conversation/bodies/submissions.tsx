import type { ToolResult } from '@shared/messages'
import type { ReactNode } from 'react'
import { Markdown } from '../../ui/markdown/markdown'
import { Output } from '../output'
import { feedbackIn, planIn, type Proposal } from './submitted'

interface SubmissionProps {
  result: ToolResult
  /** The call's arguments. */
  json: string
}

export function SubmittedPlan({ result, json }: SubmissionProps): ReactNode {
  const plan = planIn(json)
  return (
    <>
      {(result.outcome !== 'ok' || plan.length === 0) && <Output text={result.text} />}
      {plan.length > 0 && (
        <ol className="card-scroll card-prose proposals" aria-label="Proposed subtasks">
          {plan.map((proposal, index) => (
            <ProposalItem key={index} {...proposal} />
          ))}
        </ol>
      )}
    </>
  )
}

function ProposalItem({
  id,
  description,
  depends_on,
  acceptance_criteria,
  expected_files,
}: Proposal): ReactNode {
  return (
    <li className="verbatim">
      <p>
        <strong>{id}</strong>
        {depends_on.length > 0 && <span className="hint"> after {depends_on.join(', ')}</span>}
      </p>
      <p>{description}</p>
      {acceptance_criteria.length > 0 && <p className="hint">Done when: {acceptance_criteria.join(' · ')}</p>}
      {expected_files.length > 0 && <p className="hint">Files: {expected_files.join(', ')}</p>}
    </li>
  )
}

/** The card's line has the verdict itself. */
export function SubmittedVerdict({ result, json }: SubmissionProps): ReactNode {
  const feedback = result.outcome === 'ok' ? feedbackIn(json) : undefined
  if (feedback === undefined) return <Output text={result.text} />
  return (
    <div className="card-scroll card-prose soft-prose">
      <Markdown text={feedback || 'The verifier had no remarks.'} />
    </div>
  )
}

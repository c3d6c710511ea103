import type { ReactNode } from 'react'
import { Callout } from '../ui/feedback'
import { intoView } from '../ui/into-view'
import { showNews } from '../ui/news'
import { Lines } from './lines'
import { type OutcomeLines, type ProcessPage, showProcessPage, useProcesses } from './store'

/** Goes to a page, and says there what was done. */
export function showOutcome(page: ProcessPage, outcome: OutcomeLines): void {
  if (useProcesses.getState().page === null) return showNews(outcome.lines.join('\n'))
  showProcessPage(page)
  useProcesses.setState({ outcome })
}

export function Outcome(): ReactNode {
  const outcome = useProcesses((state) => state.outcome)
  if (!outcome) return null
  return (
    <div key={outcome.lines.join()} ref={intoView}>
      <Callout tone={outcome.tone}>
        <Lines lines={outcome.lines} />
      </Callout>
    </div>
  )
}

import type { ReactNode } from 'react'
import { Callout } from '../ui/feedback'
import { showNews } from '../ui/news'
import { reveal } from '../ui/reveal'
import { Lines } from './lines'
import { openProcesses, type OutcomeLines, useProcesses } from './store'

/** Goes to a process, or else to the list, and says there what was done. */
export function showOutcome(name: string | undefined, outcome: OutcomeLines): void {
  if (useProcesses.getState().page === null) return showNews(outcome.lines.join('\n'))
  openProcesses(name)
  useProcesses.setState({ outcome })
}

export function Outcome(): ReactNode {
  const outcome = useProcesses((state) => state.outcome)
  if (!outcome) return null
  return (
    <div key={outcome.lines.join()} ref={reveal}>
      <Callout tone={outcome.tone}>
        <Lines lines={outcome.lines} />
      </Callout>
    </div>
  )
}

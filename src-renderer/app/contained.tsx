import { type ReactNode, useState } from 'react'
import { ErrorBoundary } from '../ui/error-boundary'
import { Failed } from '../ui/feedback'

interface ContainedProps {
  noun: string
  /** Another one starts afresh after a failure. */
  subject?: unknown
  children: ReactNode
}

/** What fails to render in here leaves the rest of the window working. */
export function Contained({ noun, subject, children }: ContainedProps): ReactNode {
  const [tries, setTries] = useState(0)
  return (
    <ErrorBoundary
      key={tries}
      subject={subject}
      fallback={(error) => (
        <Failed title={`The ${noun} cannot be shown`} error={error} retry={() => setTries(tries + 1)} />
      )}
    >
      {children}
    </ErrorBoundary>
  )
}

import type { ModelTest } from '@shared/settings'
import { CircleCheck, CircleX } from 'lucide-react'
import type { ReactNode } from 'react'
import { Callout, Spinner } from '../../ui/feedback'
import type { Request } from '../../ui/use-request'

export function TestReport({ test }: { test: Request<ModelTest> }): ReactNode {
  if (test.pending) {
    return (
      <p className="row hint" role="status">
        <Spinner /> Asking the model to use a tool. A local model may have to load first.
      </p>
    )
  }
  if (test.error) return <Callout tone="bad">{test.error}</Callout>
  if (!test.value) return null
  return (
    <ul className="test-report" aria-label={test.value.ok ? 'Test passed' : 'Test failed'} aria-live="polite">
      {test.value.checks.map(({ label, ok, detail }) => (
        <li key={label}>
          {ok ? (
            <CircleCheck className="good" role="img" aria-label="Passed" />
          ) : (
            <CircleX className="bad" role="img" aria-label="Failed" />
          )}
          <p className="grow">
            {label} <span className="hint">{detail}</span>
          </p>
        </li>
      ))}
    </ul>
  )
}

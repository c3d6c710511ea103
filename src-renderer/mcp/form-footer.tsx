import type { ReactNode } from 'react'
import { Button } from '../ui/button'
import { Callout } from '../ui/feedback'

interface FormFooterProps {
  action: string
  isReady: boolean
  /** Whether saving starts a program on this computer. */
  runs: boolean
  error: string | undefined
  onCancel(): void
}

export function FormFooter({ action, isReady, runs, error, onCancel }: FormFooterProps): ReactNode {
  return (
    <footer className="model-form-footer stack">
      {error && <Callout tone="bad">{error}</Callout>}
      <div className="row">
        <p className="hint grow">{runs && 'Loom then runs the command as you, outside the sandbox.'}</p>
        <Button onClick={onCancel}>Cancel</Button>
        <Button type="submit" look="primary" disabled={!isReady}>
          {action}
        </Button>
      </div>
    </footer>
  )
}

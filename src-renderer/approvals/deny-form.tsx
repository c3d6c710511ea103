import { type ReactNode, type SubmitEvent, useRef, useState } from 'react'
import { Button } from '../ui/button'
import { DENY, useShortcut } from './shortcuts'

const MAX_REASON_CHARS = 10_000

interface DenyFormProps {
  onDeny(reason: string | undefined): void
  onBack(): void
}

export function DenyForm({ onDeny, onBack }: DenyFormProps): ReactNode {
  const [reason, setReason] = useState('')
  const input = useRef<HTMLInputElement>(null)
  useShortcut(DENY, () => input.current?.focus())

  function submit(event: SubmitEvent): void {
    event.preventDefault()
    onDeny(reason.trim() || undefined)
  }

  return (
    <form className="row" onSubmit={submit}>
      <input
        ref={input}
        className="input"
        aria-label="Reason for denying"
        placeholder="Tell the model why (optional)"
        maxLength={MAX_REASON_CHARS}
        autoFocus
        value={reason}
        onChange={(event) => setReason(event.target.value)}
      />
      <Button type="submit" look="danger">
        Deny <kbd aria-hidden>↵</kbd>
      </Button>
      <Button look="quiet" onClick={onBack}>
        Back
      </Button>
    </form>
  )
}

import { type ReactNode, type SubmitEvent, useRef } from 'react'
import { Button } from '../ui/button'
import { useShortcut } from '../ui/use-shortcut'
import type { DenyWords } from './deny-words'
import { APPROVE, DENY } from './shortcuts'

export const MAX_REASON_CHARS = 10_000

interface DenyFormProps {
  /** Its button, and what the reason is for. */
  words: DenyWords
  reason: string
  onChange(reason: string): void
  onDeny(): void
  onBack(): void
}

export function DenyForm({ words, reason, onChange, onDeny, onBack }: DenyFormProps): ReactNode {
  const input = useRef<HTMLInputElement>(null)
  useShortcut(DENY, () => input.current?.focus())
  useShortcut(APPROVE, () => (document.activeElement === input.current ? onDeny() : input.current?.focus()))

  function submit(event: SubmitEvent): void {
    event.preventDefault()
    onDeny()
  }

  return (
    <form className="row" onSubmit={submit}>
      <input
        ref={input}
        className="input"
        aria-label="Reason for denying"
        placeholder={words.placeholder}
        maxLength={MAX_REASON_CHARS}
        autoFocus
        value={reason}
        onChange={(event) => onChange(event.target.value)}
      />
      <Button type="submit" look="danger">
        {words.button} <kbd aria-hidden>↵</kbd>
      </Button>
      <Button look="quiet" onClick={onBack}>
        Back
      </Button>
    </form>
  )
}

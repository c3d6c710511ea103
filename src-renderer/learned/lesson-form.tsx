import { MAX_LESSON_CHARS } from '@shared/lessons'
import { type KeyboardEvent, type ReactNode, type SyntheticEvent, useState } from 'react'
import { Button } from '../ui/button'
import { Callout } from '../ui/feedback'
import { isSubmitKey } from '../ui/keys'
import { useRequest } from '../ui/use-request'

interface LessonFormProps {
  label: string
  action: string
  /** The text that is being edited. */
  saved?: string
  onSave(text: string): Promise<void>
  onCancel?(): void
}

function focusAtEnd(box: HTMLTextAreaElement | null): void {
  box?.focus()
  box?.setSelectionRange(box.value.length, box.value.length)
}

export function LessonForm({ label, action, saved, onSave, onCancel }: LessonFormProps): ReactNode {
  const [text, setText] = useState(saved ?? '')
  const { run, reset, pending, error } = useRequest<void>()
  const isEmpty = text.trim() === ''

  function submit(event: SyntheticEvent): void {
    event.preventDefault()
    if (pending || isEmpty) return
    run(async () => {
      if (text.trim().length > MAX_LESSON_CHARS)
        throw new Error(`A lesson may have ${MAX_LESSON_CHARS} characters. Put longer guidance in AGENTS.md.`)
      await onSave(text)
      setText((now) => (now === text ? '' : now))
    })
  }

  function submitOnEnter(event: KeyboardEvent): void {
    if (isSubmitKey(event.nativeEvent)) submit(event)
  }

  return (
    <form className="lesson-form stack" onSubmit={submit}>
      <div className="row">
        <textarea
          ref={saved === undefined ? undefined : focusAtEnd}
          className="input"
          rows={1}
          aria-label={label}
          aria-invalid={error !== undefined}
          placeholder={saved === undefined ? 'Add a preference, in any language' : undefined}
          value={text}
          onKeyDown={submitOnEnter}
          onChange={(event) => {
            setText(event.target.value)
            reset()
          }}
        />
        <Button type="submit" look={onCancel ? 'primary' : 'plain'} aria-disabled={pending || isEmpty}>
          {action}
        </Button>
        {onCancel && <Button onClick={onCancel}>Cancel</Button>}
      </div>
      {error && <Callout tone="bad">{error}</Callout>}
    </form>
  )
}

import { type ReactNode, useId } from 'react'

interface FieldProps {
  label: string
  value: string
  onChange(value: string): void
  hint?: string
  placeholder?: string
  type?: 'text' | 'password'
  disabled?: boolean
  /** A button beside the input. */
  action?: ReactNode
}

export function Field({ label, hint, action, onChange, ...input }: FieldProps): ReactNode {
  const id = useId()
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <div className="row">
        <input
          id={id}
          className="input"
          autoComplete="off"
          spellCheck={false}
          aria-describedby={hint && `${id}-hint`}
          onChange={(event) => onChange(event.target.value)}
          {...input}
        />
        {action}
      </div>
      {hint && (
        <p id={`${id}-hint`} className="hint">
          {hint}
        </p>
      )}
    </div>
  )
}

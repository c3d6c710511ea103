import { type ComponentProps, type ReactNode, useId } from 'react'

interface TextFieldProps extends Omit<ComponentProps<'textarea'>, 'onChange'> {
  label: string
  hint?: string
  onChange(value: string): void
}

/** Grows with its text. */
export function TextField({ label, hint, onChange, ...rest }: TextFieldProps): ReactNode {
  const id = useId()
  return (
    <div className="field text-field">
      <label htmlFor={id}>{label}</label>
      <textarea
        id={id}
        className="input"
        dir="auto"
        aria-describedby={hint && `${id}-hint`}
        onChange={(event) => onChange(event.target.value)}
        {...rest}
      />
      {hint && (
        <p id={`${id}-hint`} className="hint">
          {hint}
        </p>
      )}
    </div>
  )
}

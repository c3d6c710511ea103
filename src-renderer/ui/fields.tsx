import { RadioGroup } from 'radix-ui'
import { type ComponentProps, type ReactNode, useId } from 'react'
import './fields.css'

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

interface ChoiceFieldProps<Value> {
  label: string
  options: readonly { label: string; value: Value }[]
  chosen: Value
  onChoose(value: Value): void
  hint?: string
  /** Shares its row with another field. */
  half?: boolean
}

export function ChoiceField<Value>(props: ChoiceFieldProps<Value>): ReactNode {
  const { label, options, chosen, onChoose, hint, half } = props
  return (
    <div className={half ? 'field' : 'field wide'}>
      <span>{label}</span>
      <RadioGroup.Root
        className="chips"
        aria-label={label}
        value={options.find(({ value }) => value === chosen)?.label}
        onValueChange={(value) => {
          const option = options.find((option) => option.label === value)
          if (option) onChoose(option.value)
        }}
      >
        {options.map(({ label }) => (
          <RadioGroup.Item key={label} value={label} className="button">
            {label}
          </RadioGroup.Item>
        ))}
      </RadioGroup.Root>
      {hint && <p className="hint">{hint}</p>}
    </div>
  )
}

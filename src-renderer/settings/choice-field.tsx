import { RadioGroup } from 'radix-ui'
import type { ReactNode } from 'react'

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

import { RadioGroup } from 'radix-ui'
import type { ReactNode } from 'react'

interface ChoiceFieldProps<Option> {
  label: string
  options: Option[]
  chosen: Option | undefined
  onChoose(option: Option): void
}

export function ChoiceField<Option extends { label: string }>(props: ChoiceFieldProps<Option>): ReactNode {
  const { label, options, chosen, onChoose } = props
  return (
    <div className="field wide">
      <span>{label}</span>
      <RadioGroup.Root
        className="chips"
        aria-label={label}
        value={chosen?.label}
        onValueChange={(value) => {
          const option = options.find((option) => option.label === value)
          if (option) onChoose(option)
        }}
      >
        {options.map(({ label }) => (
          <RadioGroup.Item key={label} value={label} className="button">
            {label}
          </RadioGroup.Item>
        ))}
      </RadioGroup.Root>
    </div>
  )
}

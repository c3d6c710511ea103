import { RadioGroup } from 'radix-ui'
import type { ReactNode } from 'react'

interface SegmentedProps<Id> {
  label: string
  options: readonly { id: Id; label: string }[]
  value: Id
  onChange(value: NoInfer<Id>): void
}

export function Segmented<Id extends string>({
  label,
  options,
  value,
  onChange,
}: SegmentedProps<Id>): ReactNode {
  return (
    <RadioGroup.Root
      className="segmented"
      aria-label={label}
      value={value}
      onValueChange={(chosen) => onChange(options.find(({ id }) => id === chosen)?.id ?? value)}
    >
      {options.map(({ id, label }) => (
        <RadioGroup.Item key={id} value={id}>
          {label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  )
}

import type { Thinking } from '@shared/settings'
import { Brain, ChevronDown } from 'lucide-react'
import type { ReactNode } from 'react'
import { THINKING_LEVELS } from '../settings/models/thinking-levels'
import { Button } from '../ui/button'
import { Menu, MenuChoice } from '../ui/menu'
import { choose } from './choices'

interface ThinkingPickerProps {
  chosen: Thinking | undefined
  /** From the model's config. */
  fallback: Thinking | undefined
}

export function ThinkingPicker({ chosen, fallback }: ThinkingPickerProps): ReactNode {
  const level = chosen ?? fallback
  const label = `Thinking: ${level ?? 'default'}`
  const trigger = (
    <Button look="quiet" className="thinking-picker" icon={Brain} aria-label={label} title={label}>
      <span>{level ? `Thinking ${level}` : 'Thinking'}</span>
      <ChevronDown />
    </Button>
  )
  return (
    <Menu trigger={trigger} heading="Thinking">
      <MenuChoice
        label="The model’s default"
        detail={fallback ? `Set to ${fallback} in its settings` : 'Whatever it does unasked'}
        checked={chosen === undefined}
        onSelect={() => choose({ thinking: null })}
      />
      {THINKING_LEVELS.map(({ value, label, explanation }) => (
        <MenuChoice
          key={value}
          label={label}
          detail={explanation}
          checked={value === chosen}
          onSelect={() => choose({ thinking: value })}
        />
      ))}
    </Menu>
  )
}

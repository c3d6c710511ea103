import { ChevronDown, ChevronUp } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button, IconButton } from '../ui/button'
import type { HunkChoice } from '../ui/monaco/hunk-gutter'
import { useShortcut } from '../ui/use-shortcut'
import { NEXT_HUNK, PREVIOUS_HUNK, TOGGLE_HUNK } from './shortcuts'

interface HunkControlsProps {
  choice: HunkChoice
  onGoTo(index: number): void
}

export function HunkControls({ choice, onGoTo }: HunkControlsProps): ReactNode {
  const { hunks, rejected, current, onToggle } = choice
  const move = (step: number): void => onGoTo((current + step + hunks.length) % hunks.length)
  const isRejected = rejected.some((hunk) => hunk === hunks[current])

  function toggle(): void {
    onGoTo(current)
    onToggle(current)
  }

  useShortcut(NEXT_HUNK, () => move(1))
  useShortcut(PREVIOUS_HUNK, () => move(-1))
  useShortcut(TOGGLE_HUNK, toggle)

  return (
    <div className="hunk-controls row" role="group" aria-label="Hunks">
      <IconButton
        icon={ChevronUp}
        label="Previous hunk"
        title={`Previous hunk (${PREVIOUS_HUNK.label})`}
        aria-keyshortcuts={PREVIOUS_HUNK.aria}
        onClick={() => move(-1)}
      />
      <span className="hint">
        {current + 1}/{hunks.length}
      </span>
      <IconButton
        icon={ChevronDown}
        label="Next hunk"
        title={`Next hunk (${NEXT_HUNK.label})`}
        aria-keyshortcuts={NEXT_HUNK.aria}
        onClick={() => move(1)}
      />
      <Button look="quiet" shortcut={TOGGLE_HUNK} title={TOGGLE_HUNK.label} onClick={toggle}>
        {isRejected ? 'Accept hunk' : 'Reject hunk'}
      </Button>
    </div>
  )
}

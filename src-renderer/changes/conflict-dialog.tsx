import type { Resolution } from '@shared/changes'
import { RadioGroup } from 'radix-ui'
import { type ReactNode, useState } from 'react'
import { Button } from '../ui/button'
import { Callout } from '../ui/feedback'
import { Modal } from '../ui/modal'
import { Comparison } from './comparison'
import { dropConflict, type PendingConflict, reverse } from './store'

const CHOICES = [
  { choice: 'keep', label: 'Keep mine' },
  { choice: 'restore', label: 'Restore' },
] as const

export function ConflictDialog({ reversal, conflicts, resolutions, moved }: PendingConflict): ReactNode {
  const [shownPath, setShownPath] = useState(moved[0] ?? conflicts[0]?.path)
  const [chosen, setChosen] = useState<Resolution[]>([])
  const shown = conflicts.find(({ path }) => path === shownPath)
  const isComplete = conflicts.every(({ path }) => chosen.some((resolution) => resolution.path === path))

  function choose(resolution: Resolution): void {
    setChosen([...chosen.filter(({ path }) => path !== resolution.path), resolution])
    setShownPath(resolution.path)
  }

  return (
    <Modal title={`This ${reversal.action} conflicts with later edits`} size="full" onClose={dropConflict}>
      {moved.length > 0 && (
        <Callout tone="warn">
          {moved.join(', ')} changed again while this was open, so nothing was applied. Look at the new
          content and choose again.
        </Callout>
      )}
      <ul className="conflicts">
        {conflicts.map(({ path, reason, fingerprint }) => (
          <li key={path} className="row">
            <button
              className="list-item"
              aria-current={path === shownPath}
              onClick={() => setShownPath(path)}
            >
              <span className="grow">
                <span className="verbatim">{path}</span> <span className="hint">{reason}</span>
              </span>
            </button>
            <RadioGroup.Root
              className="segmented"
              aria-label={`What to do with ${path}`}
              value={chosen.find((resolution) => resolution.path === path)?.choice ?? null}
            >
              {CHOICES.map(({ choice, label }) => (
                <RadioGroup.Item
                  key={choice}
                  value={choice}
                  onClick={() => choose({ path, choice, fingerprint })}
                >
                  {label}
                </RadioGroup.Item>
              ))}
            </RadioGroup.Root>
          </li>
        ))}
      </ul>
      {shown && (
        <Comparison
          key={shown.path}
          path={shown.path}
          from={{ label: 'Mine, as it is now', content: shown.current }}
          to={{ label: 'Restored', content: shown.restored }}
        />
      )}
      <footer className="modal-footer row">
        <span className="grow hint">Nothing has changed yet. Choose for each file, then apply.</span>
        <Button onClick={dropConflict}>Cancel</Button>
        <Button
          look="primary"
          disabled={!isComplete}
          onClick={() => reverse(reversal, [...resolutions, ...chosen])}
        >
          Apply
        </Button>
      </footer>
    </Modal>
  )
}

import type { Deliverable } from '@shared/deliverables'
import type { ReactNode } from 'react'
import { Button } from '../ui/button'
import { LookIcon } from '../ui/look'
import { RevealedPath } from '../ui/revealed'
import { LOOKS } from './looks'

interface DeliverablesLineProps {
  items: Deliverable[]
  onOpen(path: string): void
}

/** Those that this run has written, in sight from the task's other parts. */
export function DeliverablesLine({ items, onOpen }: DeliverablesLineProps): ReactNode {
  const written = items.filter(({ state }) => state === 'written')
  if (written.length === 0) return null
  return (
    <div className="deliverables-line row" role="group" aria-label="Written deliverables">
      {written.toReversed().map(({ path, note }) => (
        <Button key={path} look="quiet" title={note} onClick={() => onOpen(path)}>
          <LookIcon look={LOOKS.written} />
          <span className="truncate">
            <RevealedPath path={path} />
          </span>
        </Button>
      ))}
    </div>
  )
}

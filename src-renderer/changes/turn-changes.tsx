import type { Change } from '@shared/changes'
import { FileMinus, FilePen, FilePlus, Redo2, Undo2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Button } from '../ui/button'
import { ReverseButton } from './reverse-button'
import { viewChange } from './store'

/** Deleting a big folder is one change for each file in it. */
const ROWS_AT_ONCE = 100

export const KINDS = {
  create: { icon: <FilePlus className="good" />, verb: 'Created' },
  modify: { icon: <FilePen />, verb: 'Edited' },
  delete: { icon: <FileMinus className="bad" />, verb: 'Deleted' },
}

export const ACTIONS = { undo: { icon: Undo2, label: 'Undo' }, redo: { icon: Redo2, label: 'Redo' } }

export function TurnChanges({ turn, changes }: { turn: number; changes: Change[] }): ReactNode {
  const [limit, setLimit] = useState(ROWS_AT_ONCE)
  const action = changes.every(({ undone }) => undone) ? 'redo' : 'undo'
  const { label } = ACTIONS[action]
  return (
    <section className="turn-changes" aria-label={`Turn ${turn}`}>
      <header className="row">
        <h3 className="grow section-label">Turn {turn}</h3>
        <ReverseButton look="quiet" aria-label={`${label} turn ${turn}`} action={action} scope={{ turn }}>
          {label} turn
        </ReverseButton>
      </header>
      <ul>
        {changes.slice(0, limit).map((change) => (
          <ChangeRow key={change.id} change={change} />
        ))}
      </ul>
      {changes.length > limit && (
        <Button look="quiet" onClick={() => setLimit(limit + ROWS_AT_ONCE)}>
          Show more of {changes.length}
        </Button>
      )}
    </section>
  )
}

function ChangeRow({ change: { id, path, kind, undone } }: { change: Change }): ReactNode {
  const action = undone ? 'redo' : 'undo'
  const { icon, label } = ACTIONS[action]
  const description = `${KINDS[kind].verb} ${path}${undone ? ' (undone)' : ''}`
  const slash = path.lastIndexOf('/')
  return (
    <li className="change row" data-undone={undone}>
      <button
        className="list-item"
        aria-label={description}
        title={description}
        onClick={() => viewChange(id)}
      >
        {KINDS[kind].icon}
        <span className="change-name truncate">{path.slice(slash + 1)}</span>
        <span className="grow truncate hint">{path.slice(0, Math.max(slash, 0))}</span>
        {undone && <span className="badge">Undone</span>}
      </button>
      <ReverseButton
        look="quiet"
        className="icon-only"
        icon={icon}
        aria-label={`${label} ${path}`}
        title={`${label} ${path}`}
        action={action}
        scope={{ change: id }}
      />
    </li>
  )
}

import { ScanEye } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '../ui/button'
import type { Group } from './groups'
import { RedoLatest, ReverseIcon } from './reverse-button'
import { previewUndo, setReview } from './store'

interface WholeActionsProps {
  groups: Group[]
  subtask?: string
  /** Whose changes they are: "the whole session". */
  name: string
  /** Of the button that undoes them. */
  label: string
}

/** For all changes of a session, a task or a subtask. */
export function WholeActions({ groups, subtask, name, label }: WholeActionsProps): ReactNode {
  const isAllUndone = groups.every(({ changes, undone }) => undone === changes.length)
  return (
    <div className="session-actions row">
      <Button icon={ScanEye} disabled={isAllUndone} onClick={() => setReview({ subtask })}>
        Review
      </Button>
      <Button disabled={isAllUndone} onClick={() => previewUndo({ subtask }, { title: `Undo ${name}` })}>
        {label}
      </Button>
      <span className="grow" />
      {groups.some(({ undone }) => undone > 0) &&
        (subtask === undefined ? (
          <RedoLatest />
        ) : (
          <ReverseIcon action="redo" scope={{ subtask }} name={name} />
        ))}
    </div>
  )
}

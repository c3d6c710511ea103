import type { ReactNode } from 'react'
import { Button } from '../../ui/button'
import { Modal } from '../../ui/modal'
import { DiffView } from '../../ui/monaco/diff-view'
import type { Conflict } from './use-draft'

interface ConflictDialogProps extends Conflict {
  mine: string
  onKeepMine(): void
  onTakeTheirs(theirs: string): void
  onClose(): void
}

export function ConflictDialog({
  name,
  theirs,
  mine,
  onKeepMine,
  onTakeTheirs,
  onClose,
}: ConflictDialogProps): ReactNode {
  const isGone = theirs === null
  return (
    <Modal
      title={`${name} ${isGone ? 'is gone' : 'has changed'}`}
      size={isGone ? 'small' : 'large'}
      onClose={onClose}
    >
      <div className="modal-body stack">
        <p>
          {isGone
            ? 'It was removed, renamed or replaced by a package after you opened it, so nothing was saved. Your text is still in the editor.'
            : 'Its file was changed after you opened it, so nothing was saved. Saving yours would take out the red lines, and put in the green ones.'}
        </p>
        {!isGone && (
          <div className="conflict-diff">
            <DiffView path={`${name}.yaml`} before={theirs} after={mine} />
          </div>
        )}
      </div>
      <footer className="modal-footer row">
        <Button onClick={onClose}>Go on editing</Button>
        {!isGone && (
          <Button title="Undo in the editor brings yours back" onClick={() => onTakeTheirs(theirs)}>
            Take the file’s text
          </Button>
        )}
        <Button look={isGone ? 'primary' : 'danger'} onClick={onKeepMine}>
          {isGone ? 'Save it anew' : 'Save mine over it'}
        </Button>
      </footer>
    </Modal>
  )
}

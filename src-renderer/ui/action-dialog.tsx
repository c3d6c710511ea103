import type { ReactNode } from 'react'
import { Button } from './button'
import { Callout, Spinner } from './feedback'
import { Modal } from './modal'
import { useRequest } from './use-request'

interface ActionDialogProps {
  title: string
  /** The label of the button that runs `action`. */
  verb: string
  look?: 'primary' | 'danger'
  disabled?: boolean
  action(): Promise<void>
  onClose(): void
  children: ReactNode
}

/** Asks before one action. It closes once that is done, and stays open with the reason if it fails. */
export function ActionDialog(props: ActionDialogProps): ReactNode {
  const { title, verb, look = 'primary', disabled = false, action, onClose, children } = props
  const { run, pending, error } = useRequest<void>()

  // It cannot be called back, and its failure would have no place to show.
  function cancel(): void {
    if (!pending) onClose()
  }

  return (
    <Modal title={title} size="small" onClose={cancel}>
      <form
        className="modal-form"
        onSubmit={(event) => {
          event.preventDefault()
          if (!pending) run(() => action().then(onClose))
        }}
      >
        <div className="modal-body stack">
          {children}
          {error && <Callout tone="bad">{error}</Callout>}
        </div>
        <footer className="modal-footer row">
          {pending && <Spinner />}
          <Button aria-disabled={pending} onClick={cancel}>
            Cancel
          </Button>
          <Button type="submit" look={look} disabled={disabled} aria-disabled={pending}>
            {verb}
          </Button>
        </footer>
      </form>
    </Modal>
  )
}

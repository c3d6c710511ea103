import type { ReactNode } from 'react'
import { ActionDialog } from '../ui/action-dialog'
import { useShortPath } from '../workspaces/store'

interface Props {
  name: string
  path: string
  remove(): Promise<void>
  onClose(): void
  children?: ReactNode
}

/** For a process or a skill. */
export function RemoveDialog({ name, path, remove, onClose, children }: Props): ReactNode {
  const shortPath = useShortPath()
  return (
    <ActionDialog title={`Remove ${name}?`} verb="Remove" look="danger" action={remove} onClose={onClose}>
      <p className="verbatim">
        This takes away <code>{shortPath(path)}</code>. If you wrote or changed any of it, Loom keeps a copy
        and tells you where.
      </p>
      {children}
    </ActionDialog>
  )
}

import { Pencil } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '../ui/button'
import { EDIT, useShortcut } from './shortcuts'

/** Says what a preview is about. With `onEdit` it also offers to change it. */
export function PreviewBar({ onEdit, children }: { onEdit?: () => void; children: ReactNode }): ReactNode {
  useShortcut(EDIT, () => onEdit?.())
  return (
    <div className="preview-bar row">
      <span className="grow hint">{children}</span>
      {onEdit && (
        <Button look="quiet" icon={Pencil} shortcut={EDIT} onClick={onEdit}>
          Edit
        </Button>
      )}
    </div>
  )
}

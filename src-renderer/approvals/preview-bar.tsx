import { Pencil } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '../ui/button'
import { tabStopIfScrolling } from '../ui/tab-stop'
import { useShortcut } from '../ui/use-shortcut'
import { EDIT } from './shortcuts'

interface PreviewBarProps {
  subject: ReactNode
  onEdit?: () => void
  /** Badges, which stay in view however long the subject is. */
  children: ReactNode
}

/** Says what a preview is about. With `onEdit` it also offers to change it. */
export function PreviewBar({ subject, onEdit, children }: PreviewBarProps): ReactNode {
  useShortcut(EDIT, () => onEdit?.())
  return (
    <div className="preview-bar row">
      <span ref={tabStopIfScrolling} className="preview-subject hint">
        {subject}
      </span>
      {children}
      {onEdit && (
        <Button look="quiet" icon={Pencil} shortcut={EDIT} onClick={onEdit}>
          Edit
        </Button>
      )}
    </div>
  )
}

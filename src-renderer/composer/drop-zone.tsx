import { Paperclip } from 'lucide-react'
import type { ReactNode } from 'react'
import { useFilesDrop } from '../ui/file-drops'
import { isOverlayOpen } from '../ui/keys'
import { attachFiles } from './attach'
import { composerBox, focusComposer } from './focus'

/** While the message box is on screen, a file that is dropped on the window goes to it. */
export function DropZone({ draftKey }: { draftKey: string }): ReactNode {
  const isDragging = useFilesDrop((files) => {
    focusComposer()
    void attachFiles(draftKey, files)
  }, isForMessage)
  if (!isDragging) return null
  return (
    <p className="drop-zone row">
      <Paperclip /> Drop to add to the message
    </p>
  )
}

function isForMessage(target: EventTarget | null): boolean {
  if (isOverlayOpen() || !composerBox()?.offsetParent) return false
  return !(target instanceof Element && target.closest('[data-terminal]'))
}

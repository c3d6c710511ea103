import { DropdownMenu } from 'radix-ui'
import type { ReactNode } from 'react'
import { createPortal } from 'react-dom'
import { FileActions } from './file-actions'
import type { Row } from './rows'

export interface MenuRequest {
  row: Row
  /** In the window. */
  left: number
  top: number
}

interface TreeMenuProps extends MenuRequest {
  workspace: string
  onClose(): void
  returnFocus(): void
}

/** One menu serves all rows. It hangs on a point, as the rows come and go with scrolling. */
export function TreeMenu({ workspace, row, left, top, onClose, returnFocus }: TreeMenuProps): ReactNode {
  const is = row.isGone ? 'gone' : row.type === 'folder' ? 'folder' : 'file'
  return createPortal(
    <DropdownMenu.Root open modal={false} onOpenChange={onClose}>
      <DropdownMenu.Trigger asChild>
        <span className="menu-point" aria-hidden style={{ left, top }}>
          {row.name}
        </span>
      </DropdownMenu.Trigger>
      <DropdownMenu.Content
        className="menu"
        align="start"
        collisionPadding={8}
        data-overlay
        onCloseAutoFocus={(event) => {
          event.preventDefault()
          if (document.activeElement === document.body) returnFocus()
        }}
      >
        <FileActions
          workspace={workspace}
          path={row.path}
          is={is}
          isChanged={row.type === 'file' && !!row.mark}
        />
      </DropdownMenu.Content>
    </DropdownMenu.Root>,
    document.body,
  )
}

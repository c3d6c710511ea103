import { opensInOwnApp } from '@shared/file-names'
import { AtSign, Copy, FileDiff, FolderOpen, SquareArrowOutUpRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { setReview } from '../changes/store'
import { mentionInDraft } from '../composer/mention'
import { copyText } from '../ui/clipboard'
import { MenuAction, MenuSeparator } from '../ui/menu'
import { openElsewhere, showInFolder } from './actions'

export function openLabel(path: string): string {
  return opensInOwnApp(path) ? 'Open in its app' : 'Open in the editor'
}

interface FileActionsProps {
  workspace: string
  path: string
  is: 'file' | 'folder' | 'gone'
  isChanged: boolean
  line?(): number | undefined
}

/** The items of a file's menu, in the tree and in the viewer. A browser has no way to other programs. */
export function FileActions({ workspace, path, is, isChanged, line }: FileActionsProps): ReactNode {
  const separator = workspace.startsWith('/') ? '/' : '\\'
  const fullPath = [workspace.replace(/[\\/]$/, ''), ...path.split('/')].join(separator)
  return (
    <>
      {window.loom && is !== 'gone' && (
        <>
          {is === 'file' && (
            <MenuAction
              icon={SquareArrowOutUpRight}
              onSelect={() => openElsewhere(workspace, path, line?.())}
            >
              {openLabel(path)}
            </MenuAction>
          )}
          <MenuAction icon={FolderOpen} onSelect={() => showInFolder(workspace, path)}>
            Show in the folder
          </MenuAction>
          <MenuSeparator />
        </>
      )}
      {isChanged && (
        <MenuAction icon={FileDiff} onSelect={() => setReview({ path })}>
          Show its changes
        </MenuAction>
      )}
      {is !== 'gone' && (
        // Once the menu has gone, as it would take the focus back from the message.
        <MenuAction
          icon={AtSign}
          onSelect={() => setTimeout(mentionInDraft, 0, is === 'folder' ? `${path}/` : path)}
        >
          Mention in the message
        </MenuAction>
      )}
      <MenuAction icon={Copy} onSelect={() => void copyText(path)}>
        Copy the path
      </MenuAction>
      <MenuAction icon={Copy} onSelect={() => void copyText(fullPath)}>
        Copy the full path
      </MenuAction>
    </>
  )
}

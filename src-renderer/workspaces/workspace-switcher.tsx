import type { Workspace } from '@shared/sessions'
import { ChevronsUpDown, FolderOpen } from 'lucide-react'
import type { ReactNode } from 'react'
import icon from '../icon.svg'
import { showError } from '../ui/errors'
import { Menu, MenuAction, MenuChoice, MenuSeparator } from '../ui/menu'
import { openWorkspace, pickWorkspace, useRecentWorkspaces, useShortPath } from './store'

export function WorkspaceSwitcher({ workspace }: { workspace: Workspace }): ReactNode {
  const recent = useRecentWorkspaces()
  const shortPath = useShortPath()
  const trigger = (
    <button className="list-item" aria-label={`Workspace: ${workspace.name}`} title={workspace.path}>
      <img src={icon} alt="" width={18} height={18} />
      <h2 className="grow truncate">{workspace.name}</h2>
      <ChevronsUpDown />
    </button>
  )
  return (
    <Menu trigger={trigger}>
      {recent.map(({ path, name, exists }) => (
        <MenuChoice
          key={path}
          label={name}
          detail={exists ? shortPath(path) : 'Moved or deleted'}
          checked={path === workspace.path}
          disabled={!exists}
          onSelect={() => openWorkspace(path).catch(showError)}
        />
      ))}
      <MenuSeparator />
      <MenuAction icon={FolderOpen} onSelect={() => pickWorkspace().catch(showError)}>
        Open a folder…
      </MenuAction>
    </Menu>
  )
}

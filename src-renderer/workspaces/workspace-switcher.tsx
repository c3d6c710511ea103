import type { Workspace } from '@shared/sessions'
import { ChevronsUpDown, FolderOpen } from 'lucide-react'
import type { ReactNode } from 'react'
import { byUrgency, LOOKS, summaryOf } from '../attention/looks'
import { useAttention } from '../attention/store'
import icon from '../icon.svg'
import { showError } from '../ui/errors'
import { LookIcon } from '../ui/look'
import { Menu, MenuAction, MenuChoice, MenuSeparator } from '../ui/menu'
import { openWorkspace, pickWorkspace, useRecentWorkspaces, useShortPath } from './store'

export function WorkspaceSwitcher({ workspace }: { workspace: Workspace }): ReactNode {
  const recent = useRecentWorkspaces()
  const shortPath = useShortPath()
  const items = useAttention((state) => state.items) ?? []
  const newsOf = (path: string): string => summaryOf(items.filter((item) => item.workspace === path))
  const others = items.filter((item) => item.workspace !== workspace.path).toSorted(byUrgency)
  const elsewhere = others.length > 0 ? `In other workspaces: ${summaryOf(others)}` : undefined
  const trigger = (
    <button
      className="list-item"
      aria-label={`Workspace: ${workspace.name}`}
      aria-description={elsewhere}
      title={[workspace.path, elsewhere].filter(Boolean).join('\n')}
    >
      <img src={icon} alt="" width={18} height={18} />
      <h2 className="grow truncate">{workspace.name}</h2>
      {others[0] && <LookIcon look={LOOKS[others[0].state]} />}
      <ChevronsUpDown />
    </button>
  )
  return (
    <Menu trigger={trigger}>
      {recent.map(({ path, name, exists }) => (
        <MenuChoice
          key={path}
          label={name}
          detail={[newsOf(path), exists ? shortPath(path) : 'Moved or deleted'].filter(Boolean).join(' · ')}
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

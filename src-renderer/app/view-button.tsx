import { FolderTree, ListChecks, PanelLeft, SquareTerminal } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import { countNeedingUser, useAttention } from '../attention/store'
import { IconButton } from '../ui/button'
import { keyOf } from '../ui/action-keys'
import { toggleView, useIsShown, type View } from './panes'

const VIEWS = {
  sidebar: { action: 'sidebar', icon: PanelLeft, label: 'Sidebar' },
  work: { action: 'changes', icon: ListChecks, label: 'To-dos and changes' },
  files: { action: 'files', icon: FolderTree, label: 'Files' },
  terminal: { action: 'terminal', icon: SquareTerminal, label: 'Terminal' },
} as const

export function SidebarButton(): ReactNode {
  const count = useAttention(countNeedingUser)
  const isHidden = !useIsShown('sidebar')
  const news = `${count} ${count === 1 ? 'session needs' : 'sessions need'} you`
  return (
    <ViewButton
      view="sidebar"
      {...(isHidden && count > 0 && { 'data-count': count, 'aria-description': news })}
    />
  )
}

export function ViewButton({ view, ...rest }: { view: View } & ComponentProps<'button'>): ReactNode {
  const { action, icon, label } = VIEWS[view]
  const key = keyOf(action)
  return (
    <IconButton
      icon={icon}
      label={label}
      title={key ? `${label} (${key.label})` : label}
      aria-keyshortcuts={key?.aria}
      aria-pressed={useIsShown(view)}
      onClick={() => toggleView(view)}
      {...rest}
    />
  )
}

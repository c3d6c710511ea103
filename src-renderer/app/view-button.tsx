import { FolderTree, ListChecks, PanelLeft, SquareTerminal } from 'lucide-react'
import type { ReactNode } from 'react'
import { countNeedingUser, useAttention } from '../attention/store'
import { Button } from '../ui/button'
import { keyOf } from './action-keys'
import { toggleView, useIsShown, type View } from './panes'

const VIEWS = {
  sidebar: { action: 'sidebar', icon: PanelLeft, label: 'Sidebar' },
  work: { action: 'changes', icon: ListChecks, label: 'To-dos and changes' },
  files: { action: 'files', icon: FolderTree, label: 'Files' },
  terminal: { action: 'terminal', icon: SquareTerminal, label: 'Terminal' },
} as const

interface ViewButtonProps {
  view: View
  /** What the pane would tell, for while it is hidden. */
  summary?: string
  /** Drawn in place of the summary. */
  count?: number
}

export function SidebarButton(): ReactNode {
  const count = useAttention(countNeedingUser)
  const summary = `${count} ${count === 1 ? 'session needs' : 'sessions need'} you`
  return <ViewButton view="sidebar" {...(count > 0 && { count, summary })} />
}

export function ViewButton({ view, summary, count }: ViewButtonProps): ReactNode {
  const { action, icon, label } = VIEWS[view]
  const isShown = useIsShown(view)
  const key = keyOf(action)
  const text = isShown ? undefined : summary
  return (
    <Button
      look="quiet"
      className={text && !count ? 'view-button' : 'view-button icon-only'}
      icon={icon}
      aria-label={label}
      aria-description={text}
      aria-keyshortcuts={key?.aria}
      aria-pressed={isShown}
      title={key ? `${label} (${key.label})` : label}
      onClick={() => toggleView(view)}
    >
      {text && (count ? <b>{count}</b> : <span>{text}</span>)}
    </Button>
  )
}

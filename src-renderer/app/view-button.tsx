import { FolderTree, ListChecks, PanelLeft, SquareTerminal } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '../ui/button'
import { keyOf } from './action-keys'
import { toggleView, useIsShown, type View } from './panes'

const VIEWS = {
  sidebar: { action: 'sidebar', icon: PanelLeft, label: 'Sidebar' },
  work: { action: 'changes', icon: ListChecks, label: 'To-dos and changes' },
  files: { action: 'files', icon: FolderTree, label: 'Files' },
  terminal: { action: 'terminal', icon: SquareTerminal, label: 'Terminal' },
} as const

export function ViewButton({ view, summary }: { view: View; summary?: string }): ReactNode {
  const { action, icon, label } = VIEWS[view]
  const isShown = useIsShown(view)
  const key = keyOf(action)
  const text = isShown ? undefined : summary
  return (
    <Button
      look="quiet"
      className={text ? 'view-button' : 'view-button icon-only'}
      icon={icon}
      aria-label={label}
      aria-description={text}
      aria-keyshortcuts={key?.aria}
      aria-pressed={isShown}
      title={key ? `${label} (${key.label})` : label}
      onClick={() => toggleView(view)}
    >
      {text && <span>{text}</span>}
    </Button>
  )
}

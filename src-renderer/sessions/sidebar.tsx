import type { Workspace } from '@shared/sessions'
import { History, Settings, SquarePen } from 'lucide-react'
import type { ReactNode } from 'react'
import { focusComposer } from '../composer/focus'
import { HISTORY } from '../history/shortcut'
import { openHistory } from '../history/store'
import { openSettings } from '../settings/store'
import { WorkspaceSwitcher } from '../workspaces/workspace-switcher'
import { SessionList } from './session-list'
import { openSession, useSessions } from './store'
import './sessions.css'

export function Sidebar({ workspace }: { workspace: Workspace }): ReactNode {
  const isNew = useSessions((state) => state.openId === null)

  function startNew(): void {
    openSession(null)
    focusComposer()
  }

  return (
    <nav className="sidebar" aria-label="Workspace and sessions">
      <header className="row">
        <WorkspaceSwitcher workspace={workspace} />
      </header>
      <button className="list-item" aria-current={isNew} onClick={startNew}>
        <SquarePen />
        New session
      </button>
      <button className="list-item" aria-keyshortcuts={HISTORY.aria} onClick={openHistory}>
        <History />
        History
        <kbd aria-hidden>{HISTORY.label}</kbd>
      </button>
      <h2 className="section-label">Sessions</h2>
      <SessionList />
      <button className="list-item" onClick={() => openSettings()}>
        <Settings />
        Settings
      </button>
    </nav>
  )
}

import type { Workspace } from '@shared/sessions'
import { Blocks, History, Settings, SquarePen, Workflow } from 'lucide-react'
import type { ReactNode } from 'react'
import { keyOf } from '../ui/action-keys'
import { OtherWorkspaces } from '../attention/other-workspaces'
import { openHistory } from '../history/store'
import { PaletteButton } from '../palette/palette-button'
import { openProcesses, useProcesses } from '../processes/store'
import { openSettings } from '../settings/store'
import { NEW_TASK, showTask, useTasks } from '../tasks/store'
import { TaskList } from '../tasks/task-list'
import { WorkspaceSwitcher } from '../workspaces/workspace-switcher'
import { startNewSession } from './actions'
import { SessionList } from './session-list'
import { useSessions } from './store'
import './sessions.css'

export function Sidebar({ workspace }: { workspace: Workspace }): ReactNode {
  const taskId = useTasks((state) => state.openId)
  const inProcesses = useProcesses((state) => state.page !== null)
  const isNew = useSessions((state) => state.openId === null) && taskId === null && !inProcesses
  const historyKey = keyOf('history')
  return (
    <nav className="sidebar" aria-label="Workspace and sessions">
      <header className="row">
        <WorkspaceSwitcher workspace={workspace} />
      </header>
      <button className="list-item" aria-current={isNew} onClick={startNewSession}>
        <SquarePen />
        New session
      </button>
      <button className="list-item" aria-current={taskId === NEW_TASK} onClick={() => showTask(NEW_TASK)}>
        <Workflow />
        New task
      </button>
      <button className="list-item" aria-current={inProcesses} onClick={() => openProcesses()}>
        <Blocks />
        Processes
      </button>
      <button className="list-item" aria-keyshortcuts={historyKey?.aria} onClick={openHistory}>
        <History />
        History
        <kbd aria-hidden>{historyKey?.label}</kbd>
      </button>
      <TaskList />
      <SessionList />
      <OtherWorkspaces workspace={workspace.path} />
      <footer>
        <PaletteButton />
        <button className="list-item" onClick={() => openSettings()}>
          <Settings />
          Settings
        </button>
      </footer>
    </nav>
  )
}

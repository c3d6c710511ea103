import type { Workspace } from '@shared/sessions'
import type { ReactNode } from 'react'
import { ChangeDialogs } from '../changes/change-dialogs'
import { EditMessageDialog } from '../conversation/edit-message'
import { FileViewer } from '../files/file-viewer'
import { QuickOpen } from '../files/quick-open'
import { useOpenFile } from '../files/store'
import { ProcessPane } from '../processes/process-pane'
import { useProcesses } from '../processes/store'
import { Sidebar } from '../sessions/sidebar'
import { useTasks } from '../tasks/store'
import { TaskPane } from '../tasks/task-pane'
import { TerminalPane } from '../terminal/terminal-pane'
import { Contained } from './contained'
import { dismissFloating, useLayout, useShownPanes } from '../layout/store'
import { Pane } from './pane'
import { notePaneFocus } from './pane-focus'
import { SessionPane } from './session-pane'
import { SidePanel } from './side-panel'
import { SidebarButton, ViewButton } from './view-button'
import './workbench.css'

/** Each pane has its own cell of one grid, so opening one remounts no other. */
export function Workbench({ workspace }: { workspace: Workspace }): ReactNode {
  return (
    <div className="workbench">
      <Pane name="sidebar">
        <Sidebar workspace={workspace} />
      </Pane>
      <MainCell workspace={workspace} />
      <FileCell workspace={workspace.path} />
      <TerminalCell workspace={workspace.path} />
      <PanelCell workspace={workspace.path} />
      <Shade />
      <QuickOpen workspace={workspace.path} />
      <EditMessageDialog />
      <ChangeDialogs />
    </div>
  )
}

function MainCell({ workspace }: { workspace: Workspace }): ReactNode {
  const taskId = useTasks((state) => state.openId)
  const processPage = useProcesses((state) => state.page)
  return (
    <div
      className="pane"
      data-pane="main"
      tabIndex={-1}
      onFocus={({ currentTarget, target }) => {
        notePaneFocus(currentTarget, target)
        if (currentTarget.contains(target)) dismissFloating()
      }}
    >
      <div className="view-buttons" data-end="left">
        <SidebarButton />
      </div>
      <Contained noun="page" subject={processPage ?? taskId}>
        {processPage ? (
          <ProcessPane workspace={workspace} page={processPage} />
        ) : taskId === null ? (
          <SessionPane workspace={workspace} />
        ) : (
          <TaskPane workspace={workspace} id={taskId} />
        )}
      </Contained>
      <div className="view-buttons" data-end="right">
        <ViewButton view="files" />
        <ViewButton view="terminal" />
      </div>
    </div>
  )
}

function FileCell({ workspace }: { workspace: string }): ReactNode {
  const path = useOpenFile(({ file }) => file?.path)
  return (
    path !== undefined && (
      <Pane name="file" subject={path}>
        <FileViewer workspace={workspace} />
      </Pane>
    )
  )
}

function TerminalCell({ workspace }: { workspace: string }): ReactNode {
  return (
    useLayout((state) => state.terminal) && (
      <Pane name="terminal" subject={workspace}>
        <TerminalPane workspace={workspace} />
      </Pane>
    )
  )
}

function PanelCell({ workspace }: { workspace: string }): ReactNode {
  const tab = useLayout((state) => state.panel)
  const isShown = useShownPanes((shown) => 'panel' in shown)
  const inTask = useTasks((state) => state.openId !== null)
  const inProcesses = useProcesses((state) => state.page !== null)
  return (
    tab !== null && (
      <Pane name="panel">
        {/* Only the tree has a state of its own to keep while it waits for room. */}
        {(isShown || tab === 'files') && (
          <SidePanel workspace={workspace} tab={tab} hasWork={!inTask && !inProcesses} />
        )}
      </Pane>
    )
  )
}

function Shade(): ReactNode {
  const isCovered = useShownPanes((shown) => Object.values(shown).includes('floating'))
  return isCovered && <div className="shade" onClick={dismissFloating} />
}

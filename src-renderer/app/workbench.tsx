import type { Workspace } from '@shared/sessions'
import { PanelRight, ScrollText } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { counted } from '@shared/words'
import { PromptDock } from '../approvals/prompt-dock'
import { ChangeDialogs } from '../changes/change-dialogs'
import { OutcomeNotice } from '../changes/outcome-notice'
import { useChanges } from '../changes/store'
import { Composer } from '../composer/composer'
import { Conversation } from '../conversation/conversation'
import { EditMessageDialog } from '../conversation/edit-message'
import { useConversation } from '../conversation/store'
import { useJobs } from '../jobs/store'
import { PlanOffer } from '../planning/plan-offer'
import { ProcessPane } from '../processes/process-pane'
import { useProcesses } from '../processes/store'
import { ask } from '../sessions/actions'
import { Sidebar } from '../sessions/sidebar'
import { ConfigProblems } from '../settings/config-problems'
import { useWorkspaceSettings } from '../settings/store'
import { SnapshotNotice } from '../snapshots/snapshot-notice'
import { useTasks } from '../tasks/store'
import { TaskPane } from '../tasks/task-pane'
import { TourBar, TourLabel } from '../tour/tour-bar'
import { TrustNotice } from '../trust/trust-notice'
import { Button } from '../ui/button'
import { Callout } from '../ui/feedback'
import { FormattingProblem } from '../ui/markdown/formatting-problem'
import { SidePanel } from './side-panel'

/** In a narrower window the panel closes, to leave the room to the conversation. */
const WIDE_WINDOW = matchMedia('(width >= 1200px)')

export function Workbench({ workspace }: { workspace: Workspace }): ReactNode {
  const [panelOpen, setPanelOpen] = useState(WIDE_WINDOW.matches)
  useEffect(() => {
    const fit = (): void => setPanelOpen(WIDE_WINDOW.matches)
    WIDE_WINDOW.addEventListener('change', fit)
    return () => WIDE_WINDOW.removeEventListener('change', fit)
  }, [])
  const taskId = useTasks((state) => state.openId)
  const processPage = useProcesses((state) => state.page)
  return (
    <div className="workbench">
      <Sidebar workspace={workspace} />
      {processPage ? (
        <ProcessPane workspace={workspace} page={processPage} />
      ) : taskId === null ? (
        <SessionPane workspace={workspace} panelOpen={panelOpen} setPanelOpen={setPanelOpen} />
      ) : (
        <TaskPane workspace={workspace} id={taskId} />
      )}
      <EditMessageDialog />
      <ChangeDialogs />
    </div>
  )
}

interface SessionPaneProps {
  workspace: Workspace
  panelOpen: boolean
  setPanelOpen(open: boolean): void
}

function SessionPane({ workspace, panelOpen, setPanelOpen }: SessionPaneProps): ReactNode {
  const settings = useWorkspaceSettings()
  const session = useConversation((state) => state.view?.session)
  const title = session?.title || 'New session'
  return (
    <>
      <main className="main-pane">
        <header className="row">
          <h1 className="grow truncate" title={title}>
            {title}
          </h1>
          {session && (
            <Button
              look="quiet"
              icon={ScrollText}
              title="Each call, and who allowed it"
              onClick={() => ask({ type: 'audit', session })}
            >
              Audit
            </Button>
          )}
          <Button
            look="quiet"
            icon={PanelRight}
            aria-label="To-dos and changes"
            title="To-dos and changes"
            aria-pressed={panelOpen}
            onClick={() => setPanelOpen(!panelOpen)}
          >
            {!panelOpen && <PanelSummary />}
          </Button>
        </header>
        <TourLabel />
        <Conversation workspace={workspace} />
        <div className="dock column">
          <ConfigProblems settings={settings} />
          <FormattingProblem />
          <TrustNotice />
          <SnapshotNotice workspace={workspace.path} />
          {!panelOpen && <OutcomeNotice />}
          {!workspace.exists && (
            <Callout tone="warn">
              {workspace.path} was moved or deleted. You can read, export and delete its sessions. To go on or
              to undo, put the folder back.
            </Callout>
          )}
          <PlanOffer />
          <PromptDock />
          <TourBar />
          <Composer workspace={workspace.path} />
        </div>
      </main>
      {panelOpen && <SidePanel />}
    </>
  )
}

function PanelSummary(): ReactNode {
  const todos = useConversation((state) => state.view?.todos) ?? []
  const changes = useChanges((state) => state.changes?.length ?? 0)
  const running = useJobs(({ jobs }) => jobs.filter(({ state }) => state === 'running').length)
  const done = todos.filter(({ status }) => status === 'completed').length
  const parts = [
    todos.length > 0 && `${done}/${todos.length} to-dos`,
    running > 0 && `${running} running`,
    changes > 0 && counted(changes, 'change'),
  ]
  return parts.filter(Boolean).join(' · ') || 'To-dos and changes'
}

import type { Workspace } from '@shared/sessions'
import { ScrollText } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import { PromptDock } from '../approvals/prompt-dock'
import { countFiles } from '../changes/looks'
import { OutcomeNotice } from '../changes/outcome-notice'
import { useChanges } from '../changes/store'
import { Composer } from '../composer/composer'
import { Conversation } from '../conversation/conversation'
import { useConversation } from '../conversation/store'
import { useJobs } from '../jobs/store'
import { PlanOffer } from '../planning/plan-offer'
import { ask } from '../sessions/actions'
import { ConfigProblems } from '../settings/config-problems'
import { useWorkspaceSettings } from '../settings/store'
import { SnapshotNotice } from '../snapshots/snapshot-notice'
import { TourBar, TourLabel } from '../tour/tour-bar'
import { TrustNotice } from '../trust/trust-notice'
import { IconButton } from '../ui/button'
import { Callout } from '../ui/feedback'
import { FormattingProblem } from '../ui/markdown/formatting-problem'
import { Contained } from './contained'
import { useIsShown } from './panes'
import { ViewButton } from './view-button'

export function SessionPane({ workspace }: { workspace: Workspace }): ReactNode {
  const settings = useWorkspaceSettings()
  const sessionId = useConversation((state) => state.sessionId)
  return (
    <main className="main-pane">
      <SessionHeader />
      <TourLabel />
      <Contained noun="conversation" subject={sessionId}>
        <Conversation workspace={workspace} />
      </Contained>
      <div className="dock column">
        <ConfigProblems settings={settings} />
        <FormattingProblem />
        <TrustNotice />
        <SnapshotNotice workspace={workspace.path} />
        <UndoOutcome />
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
  )
}

function SessionHeader(): ReactNode {
  const session = useConversation((state) => state.view?.session)
  const summary = useWorkSummary()
  const isWorkShown = useIsShown('work')
  const title = session?.title || 'New session'
  return (
    <header className="row session-header">
      <h1 className="grow truncate" title={title}>
        {title}
      </h1>
      {!isWorkShown && summary && <p className="hint work-summary">{summary}</p>}
      {session && (
        <IconButton
          icon={ScrollText}
          label="Audit"
          title="Audit: each call, and who allowed it"
          onClick={() => ask({ type: 'audit', session })}
        />
      )}
      <ViewButton view="work" />
    </header>
  )
}

/** The panel shows it while it is open. */
function UndoOutcome(): ReactNode {
  return !useIsShown('work') && <OutcomeNotice />
}

function useWorkSummary(): string {
  const todos = useConversation((state) => state.view?.todos) ?? []
  const changes = useChanges((state) => state.changes)
  const files = useMemo(() => {
    const standing = changes?.filter(({ undone }) => !undone) ?? []
    return standing.length > 0 && `${countFiles(standing)} changed`
  }, [changes])
  const running = useJobs(({ jobs }) => jobs.filter(({ state }) => state === 'running').length)
  const done = todos.filter(({ status }) => status === 'completed').length
  const parts = [
    todos.length > 0 && `${done}/${todos.length} to-dos`,
    running > 0 && `${running} running`,
    files,
  ]
  return parts.filter(Boolean).join(' · ')
}

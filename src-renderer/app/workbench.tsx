import type { Workspace } from '@shared/sessions'
import { PanelRight } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { PromptDock } from '../approvals/prompt-dock'
import { ChangeDialogs } from '../changes/change-dialogs'
import { useChanges } from '../changes/store'
import { Composer } from '../composer/composer'
import { Conversation } from '../conversation/conversation'
import { useConversation } from '../conversation/store'
import { Sidebar } from '../sessions/sidebar'
import { ConfigProblems } from '../settings/config-problems'
import { Button } from '../ui/button'
import { plural } from '../ui/format'
import { SidePanel } from './side-panel'

/** In a narrower window the panel starts closed, to leave the room to the conversation. */
const WIDE_WINDOW = 1200

export function Workbench({ workspace }: { workspace: Workspace }): ReactNode {
  const [panelOpen, setPanelOpen] = useState(() => window.innerWidth >= WIDE_WINDOW)
  const title = useConversation((state) => state.view?.session.title) || 'New session'
  return (
    <div className="workbench">
      <Sidebar workspace={workspace} />
      <main className="main-pane">
        <header className="row">
          <h1 className="grow truncate" title={title}>
            {title}
          </h1>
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
        <Conversation workspace={workspace} />
        <div className="dock column">
          <ConfigProblems />
          <PromptDock />
          <Composer workspace={workspace.path} />
        </div>
      </main>
      {panelOpen && <SidePanel />}
      <ChangeDialogs />
    </div>
  )
}

function PanelSummary(): ReactNode {
  const todos = useConversation((state) => state.view?.todos) ?? []
  const changes = useChanges((state) => state.changes?.length ?? 0)
  const done = todos.filter(({ status }) => status === 'completed').length
  const parts = [
    todos.length > 0 && `${done}/${todos.length} to-dos`,
    changes > 0 && plural(changes, 'change'),
  ]
  return parts.filter(Boolean).join(' · ') || 'To-dos and changes'
}

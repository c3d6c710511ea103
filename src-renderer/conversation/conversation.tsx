import type { Workspace } from '@shared/sessions'
import type { ReactNode } from 'react'
import { useSessions } from '../sessions/store'
import { useWorkspaceSettings } from '../settings/store'
import { FirstModel } from '../setup/first-model'
import { Failed, Loading } from '../ui/feedback'
import { ChildTranscript } from './child-transcript'
import { EmptySession } from './empty-session'
import { Find } from './find/find-bar'
import { NestedTranscript } from './helpers/nested'
import { loadConversation, useConversation } from './store'
import { Transcript } from './transcript'
import { useTurnAnnouncements } from './use-turn-announcements'
import './conversation.css'

export function Conversation({ workspace }: { workspace: Workspace }): ReactNode {
  const sessionId = useConversation((state) => state.sessionId)
  useTurnAnnouncements()
  return (
    <div className="conversation">
      <Find key={sessionId} />
      <NestedTranscript value={ChildTranscript}>
        <Content workspace={workspace} />
      </NestedTranscript>
    </div>
  )
}

function Content({ workspace }: { workspace: Workspace }): ReactNode {
  const sessionId = useConversation((state) => state.sessionId)
  const error = useConversation((state) => state.error)
  const messages = useConversation((state) => state.view?.messages)
  const hasBranches = useConversation((state) => state.branches.length > 0)
  const listing = useSessions((state) => state.sessions === null && state.error === null)
  const settings = useWorkspaceSettings()
  const needsModel = settings?.problem === null && settings.models.length === 0

  if (error) return <Failed title="This session did not load" error={error} retry={loadConversation} />
  if (messages && (messages.items.length > 0 || hasBranches))
    return <Transcript key={sessionId} label="Conversation" messages={messages} />
  if (listing || (sessionId !== null && !messages)) return <Loading>Loading the session…</Loading>
  if (needsModel) return <FirstModel />
  return <EmptySession workspaceName={workspace.name} />
}

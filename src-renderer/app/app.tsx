import { KeyRound } from 'lucide-react'
import type { ReactNode } from 'react'
import { AttentionToasts } from '../attention/toasts'
import { useConnection } from '../client/connection'
import { PathLink } from '../files/path-link'
import { HistoryDialog } from '../history/history-dialog'
import { PaletteDialog } from '../palette/palette-dialog'
import { SessionDialogs } from '../sessions/session-dialogs'
import { SettingsDialog } from '../settings/settings-dialog'
import { TrustDialog } from '../trust/trust-dialog'
import { ErrorBoundary } from '../ui/error-boundary'
import { Failed, Loading, Placeholder } from '../ui/feedback'
import { LiveRegion } from '../ui/live-region'
import { PathLinks } from '../ui/markdown/path-links'
import { Toasts } from '../ui/toasts'
import { FolderDialog } from '../workspaces/folder-dialog'
import { useWorkspaces } from '../workspaces/store'
import { Welcome } from '../workspaces/welcome'
import { ConnectionBanner } from './connection-banner'
import { useLaunch } from './start'
import { Workbench } from './workbench'
import './app.css'

export function App(): ReactNode {
  const browsing = useWorkspaces((state) => state.browsing)
  return (
    <div className="app">
      <ErrorBoundary
        fallback={(error) => <Failed title="The window met an error" error={error} retry={reload} />}
      >
        <ConnectionBanner />
        <PathLinks value={PathLink}>
          <Screen />
          <PaletteDialog />
          <SettingsDialog />
          <HistoryDialog />
          <SessionDialogs />
          <TrustDialog />
        </PathLinks>
        {browsing && <FolderDialog />}
        <Toasts>
          <AttentionToasts />
        </Toasts>
      </ErrorBoundary>
      <LiveRegion />
    </div>
  )
}

function Screen(): ReactNode {
  const launch = useLaunch()
  const isRefused = useConnection((connection) => connection === 'refused')
  const workspace = useWorkspaces((state) => state.current)
  if (isRefused && launch.status !== 'ready') {
    return (
      <Placeholder icon={KeyRound} title="Wrong or missing token">
        Open the whole address that Loom printed in your terminal, with the part after the # sign.
      </Placeholder>
    )
  }
  if (launch.status === 'failed')
    return <Failed title="Loom could not start" error={launch.error} retry={reload} />
  if (launch.status === 'loading') return <Loading>Starting Loom…</Loading>
  return workspace ? <Workbench workspace={workspace} /> : <Welcome />
}

function reload(): void {
  location.reload()
}

import type { Workspace } from '@shared/sessions'
import type { ReactNode } from 'react'
import { Failed, Loading } from '../ui/feedback'
import { lazyModule } from '../ui/lazy-module'
import type { ProcessPage } from './store'

const screen = lazyModule(() => import('./process-screen'))

export function ProcessPane({ workspace, page }: { workspace: Workspace; page: ProcessPage }): ReactNode {
  const { module, error } = screen.useModule()
  return (
    <main className="main-pane processes">
      {error && <Failed title="Processes cannot be shown" error={error} retry={() => location.reload()} />}
      {module && <module.ProcessScreen key={workspace.path} page={page} />}
      {!module && !error && <Loading>Loading…</Loading>}
    </main>
  )
}

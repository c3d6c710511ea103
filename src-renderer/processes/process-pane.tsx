import type { Workspace } from '@shared/sessions'
import type { ReactNode } from 'react'
import { lazyComponent } from '../ui/lazy-component'
import type { ProcessPage } from './store'

const ProcessScreen = lazyComponent(async () => (await import('./process-screen')).ProcessScreen, {
  failure: 'Processes cannot be shown',
})

export function ProcessPane({ workspace, page }: { workspace: Workspace; page: ProcessPage }): ReactNode {
  return (
    <main className="main-pane processes">
      <ProcessScreen key={workspace.path} page={page} />
    </main>
  )
}

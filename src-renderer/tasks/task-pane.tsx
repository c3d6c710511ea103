import type { Workspace } from '@shared/sessions'
import type { ReactNode } from 'react'
import { Failed, Loading } from '../ui/feedback'
import { lazyModule } from '../ui/lazy-module'

const screens = lazyModule(() => import('./screens'))

export function TaskPane(props: { workspace: Workspace; id: string }): ReactNode {
  const { module, error } = screens.useModule()
  return (
    <main className="main-pane">
      {error && <Failed title="Tasks cannot be shown" error={error} retry={() => location.reload()} />}
      {module && <module.TaskScreens key={`${props.id} ${props.workspace.path}`} {...props} />}
      {!module && !error && <Loading>Loading…</Loading>}
    </main>
  )
}

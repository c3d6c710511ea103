import type { Workspace } from '@shared/sessions'
import type { ReactNode } from 'react'
import { lazyComponent } from '../ui/lazy-component'

const TaskScreens = lazyComponent(async () => (await import('./screens')).TaskScreens, {
  failure: 'Tasks cannot be shown',
})

export function TaskPane(props: { workspace: Workspace; id: string }): ReactNode {
  return (
    <main className="main-pane">
      <TaskScreens key={`${props.id} ${props.workspace.path}`} {...props} />
    </main>
  )
}

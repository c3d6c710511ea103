import type { ReactNode } from 'react'
import { ChangesPanel } from '../changes/changes-panel'
import { JobsPanel } from '../jobs/jobs-panel'
import { TodosPanel } from '../todos/todos-panel'

export function SidePanel(): ReactNode {
  return (
    <aside className="side-panel" aria-label="To-dos and changes">
      <TodosPanel />
      <JobsPanel />
      <ChangesPanel />
    </aside>
  )
}

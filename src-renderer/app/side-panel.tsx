import type { ReactNode } from 'react'
import { ChangesPanel } from '../changes/changes-panel'
import { TodosPanel } from '../todos/todos-panel'

export function SidePanel(): ReactNode {
  return (
    <aside className="side-panel" aria-label="To-dos and changes">
      <TodosPanel />
      <ChangesPanel />
    </aside>
  )
}

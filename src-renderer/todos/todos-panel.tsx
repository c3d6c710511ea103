import type { ReactNode } from 'react'
import { useConversation } from '../conversation/store'
import { Panel } from '../ui/panel'
import { TodoList } from './todo-list'

export function TodosPanel(): ReactNode {
  const todos = useConversation((state) => state.view?.todos)
  if (!todos?.length) return null
  const done = todos.filter(({ status }) => status === 'completed').length
  return (
    <Panel title="To-dos" count={`${done}/${todos.length}`}>
      <TodoList todos={todos} />
    </Panel>
  )
}

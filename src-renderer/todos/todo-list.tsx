import type { Todo } from '@shared/todos'
import { Circle, CircleCheck, CircleDot } from 'lucide-react'
import type { ReactNode } from 'react'
import './todos.css'

const MARKS = {
  pending: <Circle role="img" aria-label="Pending" />,
  in_progress: <CircleDot role="img" aria-label="In progress" className="accent" />,
  completed: <CircleCheck role="img" aria-label="Done" className="good" />,
}

export function TodoList({ todos }: { todos: Todo[] }): ReactNode {
  return (
    <ul className="todo-list">
      {todos.map(({ id, text, status }) => (
        <li key={id} data-status={status}>
          {MARKS[status]}
          <span className="grow verbatim">{text}</span>
        </li>
      ))}
    </ul>
  )
}

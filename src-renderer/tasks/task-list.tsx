import type { Task } from '@shared/tasks'
import type { ReactNode } from 'react'
import { Button } from '../ui/button'
import { Failed } from '../ui/feedback'
import { LookIcon, nameOf, taskLook } from './looks'
import { listOlderTasks, loadTasks, showTask, useTasks } from './store'
import { TaskMenu } from './task-menu'
import './task-list.css'

export function TaskList(): ReactNode {
  const tasks = useTasks((state) => state.tasks)
  const hasOlder = useTasks((state) => state.hasOlder)
  const error = useTasks((state) => state.listError)
  if (tasks.length === 0 && !error) return null
  const waits = ({ status }: Task): number => Number(status === 'waiting')
  return (
    <>
      <h2 className="section-label">Tasks</h2>
      <div className="session-list task-list">
        <ul aria-label="Tasks">
          {tasks
            .toSorted((a, b) => waits(b) - waits(a))
            .map((task) => (
              <TaskItem key={task.id} task={task} />
            ))}
        </ul>
        {error && <Failed title="Tasks did not load" error={error} retry={loadTasks} />}
        {hasOlder && (
          <Button look="quiet" onClick={listOlderTasks}>
            Show older tasks
          </Button>
        )}
      </div>
    </>
  )
}

function TaskItem({ task }: { task: Task }): ReactNode {
  const isOpen = useTasks(({ openId }) => openId === task.id)
  const look = taskLook(task)
  const { completed, total } = task.progress
  return (
    <li className="session" data-status={task.status}>
      <button
        className="list-item"
        aria-current={isOpen}
        title={[nameOf(task), task.process].filter(Boolean).join('\n')}
        onClick={() => showTask(task.id)}
      >
        <span className="grow">
          <span className="session-title truncate">{nameOf(task)}</span>
          <span className="session-status row hint">
            <LookIcon look={look} />
            <span className="truncate">
              {look.label}
              {total > 0 && task.status !== 'completed' && ` · ${completed}/${total}`}
              {task.process !== null && ` · ${task.process}`}
            </span>
          </span>
        </span>
      </button>
      <TaskMenu task={task} label={`Actions for ${nameOf(task)}`} />
    </li>
  )
}

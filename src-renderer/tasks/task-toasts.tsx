import type { LoomEvent } from '@shared/events'
import { isUnderWay, type Task } from '@shared/tasks'
import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { create } from 'zustand'
import { useSessions } from '../sessions/store'
import { Button, IconButton } from '../ui/button'
import { LookIcon, nameOf, taskLook } from './looks'
import { openTask, useTasks } from './store'

const MAX_TOASTS = 3

/** The tasks that have ended, or have begun to wait, out of sight. They stay until they are seen or dismissed. */
const useUnseen = create<{ tasks: Task[] }>(() => ({ tasks: [] }))

/** `id` is a task's, or that of the conversation that delegated it. */
export function dismissTaskToast(id: string): void {
  const { tasks } = useUnseen.getState()
  const left = tasks.filter((task) => task.id !== id && task.conversation_id !== id)
  if (left.length < tasks.length) useUnseen.setState({ tasks: left })
}

export function toastTasks(events: LoomEvent[]): void {
  for (const each of events) {
    if (each.type === 'session_deleted') dismissTaskToast(each.session_id)
    if (each.type !== 'task') continue
    const { task, event } = each
    if (isUnderWay(task.status) && task.status !== 'waiting') dismissTaskToast(task.id)
    else if (event?.type === 'asked' || event?.type === 'ended') {
      dismissTaskToast(task.id)
      if (!isInSight(task)) useUnseen.setState(({ tasks }) => ({ tasks: [...tasks, task] }))
    }
  }
}

/** A conversation shows the prompts and the end of the task that it delegated. */
function isInSight({ id, conversation_id }: Task): boolean {
  return id === useTasks.getState().openId || (conversation_id ?? id) === useSessions.getState().openId
}

export function TaskToasts(): ReactNode {
  const tasks = useUnseen((state) => state.tasks)
  return tasks.slice(-MAX_TOASTS).map((task) => (
    <div key={task.id} className="toast task-toast row" role="status">
      <LookIcon look={taskLook(task)} />
      <p className="grow">
        <strong>Task: {taskLook(task).label.toLowerCase()}</strong>
        <span className="truncate">{nameOf(task)}</span>
      </p>
      <Button onClick={() => openTask(task.id)}>Open</Button>
      <IconButton icon={X} label="Dismiss" onClick={() => dismissTaskToast(task.id)} />
    </div>
  ))
}

import type { Task } from '@shared/tasks'
import { create } from 'zustand'
import { call } from '../client/call'
import { openSession } from '../sessions/store'
import { showError } from '../ui/errors'
import { visitWorkspace } from '../workspaces/store'

interface TasksState {
  /** The task that is on screen in place of the conversation. */
  openId: Task['id'] | null
}

export const useTasks = create<TasksState>(() => ({ openId: null }))

/** Shows a task of any workspace. */
export function openTask(id: string): void {
  goToTask(id).catch(showError)
}

async function goToTask(id: string): Promise<void> {
  await visitWorkspace((await call('tasks.get', { task_id: id })).workspace)
  openSession(null)
  useTasks.setState({ openId: id })
}

import type { Workspace } from '@shared/sessions'
import type { ReactNode } from 'react'
import { Failed, Loading } from '../ui/feedback'
import { NewTask } from './new/new-task'
import { loadTask, NEW_TASK, useTasks } from './store'
import { TaskScreen } from './task-screen'
import './tasks.css'

export function TaskScreens({ workspace, id }: { workspace: Workspace; id: string }): ReactNode {
  const view = useTasks((state) => state.view)
  const error = useTasks((state) => state.viewError)
  if (id === NEW_TASK) return <NewTask workspace={workspace} />
  if (view) return <TaskScreen task={view} />
  if (error) return <Failed title="This task did not load" error={error} retry={loadTask} />
  return <Loading>Loading the task…</Loading>
}

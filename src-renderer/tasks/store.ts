import type { LoomEvent } from '@shared/events'
import { allItems, MAX_PAGE } from '@shared/page'
import type { Session } from '@shared/sessions'
import type { Task, TaskView } from '@shared/tasks'
import { create } from 'zustand'
import { messageOf } from '@shared/words'
import { call, hasCode } from '../client/call'
import { openSession } from '../sessions/store'
import { showError } from '../ui/errors'
import { showNews } from '../ui/news'
import { visitWorkspace } from '../workspaces/store'
import { coalesced } from '../ui/coalesced'

/** In place of an id, for the form that starts a task. */
export const NEW_TASK = 'new'

const PAGE_SIZE = 20

interface TasksState {
  workspace: string | null
  /** Newest first. */
  tasks: Task[]
  limit: number
  hasOlder: boolean
  listError: string | null
  /** The task that is on screen in place of the conversation. */
  openId: string | null
  /** Null until it has loaded. */
  view: TaskView | null
  /** The sessions that it has started, oldest first. */
  children: Session[]
  viewError: string | null
  /** Counts the loads of `view`, so that what is fetched beside it can follow. */
  revision: number
}

const NO_LIST = { tasks: [], limit: PAGE_SIZE, hasOlder: false, listError: null }
const NO_VIEW = { openId: null, view: null, children: [], viewError: null }

export const useTasks = create<TasksState>(() => ({ workspace: null, ...NO_LIST, ...NO_VIEW, revision: 0 }))

/** An answer that was under way must not bring these back. */
const deleted = new Set<string>()

/** Shows a task of any workspace. */
export function openTask(id: string): void {
  call('tasks.get', { task_id: id })
    .then(({ workspace }) => visitWorkspace(workspace))
    .then(() => showTask(id), showError)
}

/** Shows a task of the open workspace. */
export function showTask(openId: string): void {
  if (openId === useTasks.getState().openId) return
  openSession(null)
  useTasks.setState({ ...NO_VIEW, openId })
  loadTask()
}

export function closeTask(): void {
  useTasks.setState(NO_VIEW)
}

export function listTasksOf(workspace: string): void {
  useTasks.setState({ workspace, ...NO_LIST })
  loadTasks()
}

export function listOlderTasks(): void {
  useTasks.setState(({ limit }) => ({ limit: Math.min(MAX_PAGE, limit * 3) }))
  loadTasks()
}

export const loadTasks = coalesced(async () => {
  const { workspace, limit } = useTasks.getState()
  if (workspace === null) return
  const patch = await call('tasks.list', { workspace, limit }).then(
    ({ items, next_cursor }) => ({
      tasks: items.filter(({ id }) => !deleted.has(id)),
      hasOlder: next_cursor !== null && limit < MAX_PAGE,
      listError: null,
    }),
    (error) => ({ listError: messageOf(error) }),
  )
  if (workspace === useTasks.getState().workspace) useTasks.setState(patch)
})

export const loadTask = coalesced(async () => {
  const { openId } = useTasks.getState()
  if (openId === null || openId === NEW_TASK) return
  try {
    const view = await call('tasks.get', { task_id: openId })
    const children = await allItems((page) => call('sessions.children', { session_id: openId, ...page }))
    if (openId !== useTasks.getState().openId) return
    useTasks.setState(({ revision }) => ({ view, children, viewError: null, revision: revision + 1 }))
  } catch (error) {
    if (hasCode(error, 'not_found')) forgetTask(openId)
    else if (openId === useTasks.getState().openId) useTasks.setState({ viewError: messageOf(error) })
  }
})

export function forgetTask(id: string): void {
  deleted.add(id)
  useTasks.setState(({ tasks }) => ({ tasks: tasks.filter((task) => task.id !== id) }))
  if (id !== useTasks.getState().openId) return
  closeTask()
  showNews('The task that was open has been deleted.')
}

export function applyToTasks(events: LoomEvent[]): void {
  const { workspace, openId } = useTasks.getState()
  for (const event of events) if (event.type === 'session_deleted') forgetTask(event.session_id)
  // Deleting a conversation takes the tasks that it delegated along.
  const isDeletion = events.some(({ type }) => type === 'session_deleted')
  if (isDeletion || events.some((event) => event.type === 'task' && event.task.workspace === workspace))
    loadTasks()

  function concernsView(event: LoomEvent): boolean {
    if (event.type === 'session') return event.session.id === openId || event.session.parent?.id === openId
    // A background command's output is no part of the view.
    return event.session_id === openId && event.type !== 'jobs'
  }
  if (openId !== null && (isDeletion || events.some(concernsView))) loadTask()
}

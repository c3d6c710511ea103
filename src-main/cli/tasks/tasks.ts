import { allItems } from '@shared/page'
import { isUnderWay, type TaskView } from '@shared/tasks'
import { LoomError } from '../../errors'
import { existingFolder } from '../../service/folders'
import type { Service } from '../../service/service'
import type { ListOptions } from '../commands/options'
import { inWorkspace } from '../in-folder'
import { print, printJson } from '../print'
import { printable } from '../terminal-text'
import { NOBODY, withService } from '../with-service'
import { describeTask, resumeHint, taskTable } from './task-text'

const LATEST_EVENTS = 8

export interface StatusOptions extends ListOptions {
  yaml?: boolean
}

/** With `workspace`, a task of another folder is refused. */
export async function findTask(service: Service, id: string, workspace?: string): Promise<TaskView> {
  return inWorkspace('Task', await service.call('tasks.get', { task_id: id }), workspace)
}

export function status(task_id: string | undefined, options: StatusOptions): Promise<number> {
  if (task_id === undefined) return listTasks(options)
  return withService(NOBODY, async (service) => {
    const task = await findTask(service, task_id, options.workspace)
    if (options.json) return printJson(task)
    if (options.yaml) {
      const { yaml } = await service.call('tasks.export', { task_id })
      return print(process.stdout.isTTY ? printable(yaml) : yaml)
    }
    const log = await allItems((page) => service.call('tasks.log', { task_id, ...page }))
    return print(describeTask(task, log.slice(-LATEST_EVENTS)))
  })
}

function listTasks({ workspace, json, yaml }: StatusOptions): Promise<number> {
  if (yaml) throw new LoomError('invalid_input', '--yaml needs the id of a task. "loom status" lists them.')
  return withService(NOBODY, async (service) => {
    const tasks = await allItems((page) => service.call('tasks.list', { workspace, ...page }))
    // A folder that is gone may still have tasks. One with none is more likely mistyped.
    if (tasks.length === 0 && workspace !== undefined) await existingFolder(workspace)
    if (json) return printJson(tasks)
    return print(tasks.length > 0 ? taskTable(tasks) : 'No tasks yet. Start one with "loom run GOAL".\n')
  })
}

export function steer(task_id: string, message: string, options: ListOptions): Promise<number> {
  return actOn(task_id, options, async (service, { status }) => {
    await service.call('tasks.steer', { task_id, message })
    if (status === 'running' || status === 'waiting') return 'The task will read that at its next step.'
    return `The task will read that when it goes on. ${resumeHint(task_id)}`
  })
}

export function pause(task_id: string, options: ListOptions): Promise<number> {
  return actOn(task_id, options, async (service) => {
    await service.call('tasks.pause', { task_id })
    return `Paused. The steps under way finish, and no other begins. ${resumeHint(task_id)}`
  })
}

export function cancel(task_id: string, options: ListOptions): Promise<number> {
  return actOn(task_id, options, async (service, before) => {
    if (isUnderWay(before.status)) await service.call('tasks.cancel', { task_id })
    const { status } = await findTask(service, task_id)
    return isUnderWay(before.status) && status === 'interrupted'
      ? `Cancelled. What is done is kept. ${resumeHint(task_id)}`
      : `There was nothing to cancel: the task's status is ${status}.`
  })
}

/** `act` gives the words for people. */
function actOn(
  id: string,
  { workspace, json }: ListOptions,
  act: (service: Service, task: TaskView) => Promise<string>,
): Promise<number> {
  return withService(NOBODY, async (service) => {
    const words = await act(service, await findTask(service, id, workspace))
    return json ? printJson(await findTask(service, id)) : print(`${words}\n`)
  })
}

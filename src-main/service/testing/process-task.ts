import type { Subtask } from '@shared/tasks'
import type { SeenRequest, Step } from '../../../e2e/model-server'
import { call } from './fixture'
import { startTask, type TaskOptions } from './task-driver'

export const GIVES_UP: Step = { text: 'FAILED: no supplier answered.' }

/** Starts a task under the process "buy", which has these keys. */
export function startProcessTask(
  definition: object,
  script: Parameters<typeof startTask>[0],
  { request, ...options }: TaskOptions = {},
): ReturnType<typeof startTask> {
  const processes = { 'buy.yaml': { name: 'buy', ...definition } }
  return startTask(script, { ...options, processes, request: { process: 'buy', ...request } })
}

export function writes(path: string, content = 'Acme, 4 EUR'): Step {
  return { calls: [call.write(path, content)] }
}

export function briefOf(request: SeenRequest | undefined): string {
  return request?.messages[0]?.text ?? ''
}

export function statusesOf({ subtasks }: { subtasks: Subtask[] }): Record<string, Subtask['status']> {
  return Object.fromEntries(subtasks.map(({ id, status }) => [id, status]))
}

import { z } from 'zod'
import { Deliverable } from '@shared/deliverables'
import { allItems } from '@shared/page'
import type { AuditEntry } from '@shared/permission-operations'
import { PermissionMode } from '@shared/permissions'
import {
  isUnderWay,
  REPORTED_CHARS,
  SubtaskStatus,
  type Task,
  TaskFile,
  TaskStatus,
  type TaskView,
} from '@shared/tasks'
import type { Service } from '../../service/service'
import { cutLine, flatten } from '../../workspace/lines'
import { textOf } from './tool'

const LINE_CHARS = 300
const REPORT_CHARS = 12_000
/** For all subtasks together. */
const ANSWER_CHARS = 12_000
const MAX_FILES = 50
const MAX_DENIED = 10

export const TaskSummary = z.object({
  task_id: z.string(),
  status: TaskStatus,
  goal: z.string(),
  workspace: z.string(),
  model: z.string(),
  process: z.string().optional(),
  permission_mode: PermissionMode,
  subtasks_done: z.number(),
  subtasks_total: z.number(),
})
export type TaskSummary = z.infer<typeof TaskSummary>

const Denied = z.object({ call: z.string(), why: z.string(), to_allow: z.string().optional() })

const Result = z.object({
  report: z.string(),
  answers: z.array(z.object({ subtask: z.string(), status: SubtaskStatus, text: z.string() })),
  files: z.array(TaskFile),
  files_total: z.number(),
  deliverables: z.array(Deliverable.pick({ path: true, state: true })),
  denied: z.array(Denied),
  denied_total: z.number(),
})
type Result = z.infer<typeof Result>

export const TaskState = TaskSummary.extend({ result: Result.optional(), next: z.string() })
export type TaskState = z.infer<typeof TaskState>

export function short(text: string): string {
  return cutLine(flatten(text), LINE_CHARS)
}

export function summaryOf(task: Task): TaskSummary {
  const { id, status, goal, workspace, model, process, permission_mode, progress } = task
  return {
    ...{ task_id: id, status, goal: short(goal), workspace, model, permission_mode },
    ...(process !== null && { process }),
    subtasks_done: progress.completed,
    subtasks_total: progress.total,
  }
}

export function summaryText(task: TaskSummary): string {
  const { task_id, status, workspace, permission_mode, subtasks_done, subtasks_total } = task
  const done = subtasks_total > 0 ? `, ${subtasks_done} of ${subtasks_total} subtasks done` : ''
  return `Task ${task_id}: ${status}${done} (in ${workspace}, ${permission_mode} mode)`
}

/** With its result, once it has ended. */
export async function stateOf(service: Service, task: TaskView): Promise<TaskState> {
  const state = { ...summaryOf(task), next: nextStep(task) }
  return isUnderWay(task.status) ? state : { ...state, result: await resultOf(service, task) }
}

export function stateText({ result, next, ...summary }: TaskState): string {
  if (!result) return textOf(summaryText(summary), next)
  const { report, answers, denied, denied_total } = result
  const parts = [
    summaryText(summary),
    report,
    ...answers
      .filter(({ text }) => text.length > REPORTED_CHARS)
      .map(({ subtask, text }) => `### The answer of ${subtask}\n\n${text}`),
    denied.length > 0 &&
      textOf(
        `### Why calls were denied${denied_total > denied.length ? ` (${denied.length} of ${denied_total})` : ''}\n`,
        ...denied.map(({ call, why, to_allow = '' }) => `- ${call}: ${why} ${to_allow}`.trimEnd()),
      ),
    next,
  ]
  return parts.filter(Boolean).join('\n\n')
}

function nextStep({ status, elsewhere, prompts, files }: TaskView): string {
  const undo = files.length > 0 ? ' undo_task takes its changes back.' : ''
  switch (status) {
    case 'running':
      return 'Call wait_for_task to follow it.'
    case 'waiting': {
      if (elsewhere) return 'It needs an answer from the user, in the Loom window or terminal that runs it.'
      const what = prompts.map((prompt) => (prompt.type === 'approval' ? prompt.title : prompt.question))
      return `It needs an answer that only the user can give: ${short(what.join('; '))}. Call wait_for_task, which asks them.`
    }
    case 'paused':
      return 'The user has paused it. resume_task goes on.'
    case 'completed':
      return `It has ended.${undo}`
    case 'failed':
    case 'interrupted':
      return `resume_task goes on from where it stopped.${undo}`
  }
}

async function resultOf(service: Service, task: TaskView): Promise<Result> {
  const { id, report, subtasks, files } = task
  const { items } = await service.call('deliverables.list', { task_id: id })
  const calls = await allItems((page) => service.call('audit.list', { session_id: id, ...page }))
  const refusals = calls.filter(({ outcome }) => outcome === 'denied').reverse()
  const denied = [...new Map(refusals.map((entry) => [entry.summary, entry])).values()]
  const answered = subtasks.flatMap(({ id: subtask, status, attempts }) => {
    const text = attempts.at(-1)?.answer
    return text && status !== 'replaced' ? [{ subtask, status, text }] : []
  })
  const share = Math.floor(ANSWER_CHARS / answered.length)
  return {
    report: bounded(report ?? '', REPORT_CHARS, `"loom status ${id}" prints all of it.`),
    answers: answered.map((each) => ({ ...each, text: bounded(each.text, share) })),
    files: files.slice(0, MAX_FILES),
    files_total: files.length,
    deliverables: items.map(({ path, state }) => ({ path, state })),
    denied: denied.slice(0, MAX_DENIED).map(denialOf),
    denied_total: denied.length,
  }
}

function bounded(text: string, length: number, wayOut = ''): string {
  return text.length > length ? `${cutLine(text, length)}\n[Cut short. ${wayOut}`.trimEnd() + ']' : text
}

function denialOf({ tool, summary, problem, decided_by }: AuditEntry): z.infer<typeof Denied> {
  const why = problem ?? ''
  const to_allow = decided_by.some((by) => by.includes('nobody to ask')) ? wayToAllow(tool, why) : undefined
  return { call: short(summary), why: short(why), ...(to_allow && { to_allow }) }
}

/** What a guard or an `ask` rule holds back, no mode lets through. */
function wayToAllow(tool: string, why: string): string {
  if (!/approval in \S+ mode/.test(why) || why.includes('in every mode'))
    return 'The user must approve this one, in a client with elicitation, in the app or with "loom run".'
  const mode = why.includes('Changes to files') ? 'auto-edit' : 'auto'
  return `To allow it, the user can add --permission-mode ${mode}, or --allow with a rule for ${tool}, to the arguments of "loom mcp-serve".`
}

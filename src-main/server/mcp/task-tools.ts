import type { InputRequiredResult } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { PermissionMode } from '@shared/permissions'
import { ProcessRef } from '@shared/processes'
import { ModelName } from '@shared/settings'
import { taskOperations } from '@shared/task-operations'
import { isUnderWay, type TaskView } from '@shared/tasks'
import { confirmation, isConfirmed, quoted } from './forms'
import { isAbove, refusal } from './leave'
import { askInResult, replyTo } from './person'
import { short, stateOf, stateText, summaryOf, summaryText, TaskState, TaskSummary } from './task-state'
import { type Answer, type Call, defineTool, READS, SETS_TO_WORK, TaskId, textOf, Workspace } from './tool'

const NOBODY_ASKED = `Nobody can be asked through this client, so each call that needs approval is denied: in ask mode, every change. The user can allow more with --permission-mode or --allow in the arguments of "loom mcp-serve".`

const Words = taskOperations['tasks.create'].input.shape.goal
const Mode = PermissionMode.optional()
const Receipt = TaskSummary.extend({ next: z.string() })

export const startTask = defineTool({
  name: 'start_task',
  description:
    'Have Loom plan, carry out and verify a goal in a folder, with its own model and tools. Returns the task_id at once; follow it with wait_for_task. Its changes to files can be undone.',
  annotations: { title: 'Start a task', ...SETS_TO_WORK },
  input: z.strictObject({
    goal: Words.describe('All that Loom needs to know. It sees nothing of your conversation'),
    workspace: Workspace,
    process: ProcessRef.optional().describe(
      'A name from list_processes, or "off". Default: the folder\'s own',
    ),
    model: ModelName.optional().describe("A name from the user's Loom config"),
    permission_mode: Mode.describe('What runs unasked. Default and maximum: what the user has allowed'),
  }),
  output: Receipt,
  async run(input, call) {
    const { service, leave, person, context, entrusted } = call
    const workspace = await leave.workspace(input.workspace)
    const permission_mode = await leave.mode(input.permission_mode, workspace)
    const isPerson = person.isThere(context)
    const { id } = await service.call('tasks.create', {
      goal: input.goal,
      workspace,
      permission_mode,
      model: leave.model(input.model),
      process: leave.process(input.process),
      // As in a terminal, the person is asked once what it may do alone, unless a mode was given.
      grants: isPerson && (input.permission_mode ?? leave.flags.mode) === undefined ? 'ask' : undefined,
      confirm_replace: isPerson,
      // Another agent's words are not the user's, and must not last beyond this task.
      learn: false,
    })
    entrusted.add(id)
    return receipt(call, id, ({ permission_mode }) =>
      textOf('Call wait_for_task to follow it.', !isPerson && permission_mode === 'ask' && NOBODY_ASKED),
    )
  },
})

export const getTask = defineTool({
  name: 'get_task',
  description:
    "A task's status, without waiting. Once it has ended, also its result: the report, the subtasks' answers, changed files, deliverables and denied calls.",
  annotations: { title: 'Get a task and its result', ...READS },
  input: z.strictObject({ task_id: TaskId }),
  output: TaskState,
  async run({ task_id }, { service, leave }) {
    const data = await stateOf(service, await leave.task(task_id))
    return { data, text: stateText(data) }
  },
})

export const steerTask = defineTool({
  name: 'steer_task',
  description: 'Tell a task something more. Its subtasks hear it at their next step; the plan stays.',
  annotations: { title: 'Steer a task', ...SETS_TO_WORK },
  input: z.strictObject({ task_id: TaskId, message: Words }),
  output: Receipt,
  async run({ task_id, message }, call) {
    const task = await call.leave.task(task_id)
    const asking = await requireLeave(call, task, task.permission_mode, `steer it:\n${quoted(message)}`)
    if (asking) return asking
    await call.service.call('tasks.steer', { task_id, message, learn: false })
    return receipt(call, task_id, ({ status }) =>
      status === 'running' || status === 'waiting'
        ? 'It reads that at its next step.'
        : 'It reads that when it goes on. Call resume_task.',
    )
  },
})

export const resumeTask = defineTool({
  name: 'resume_task',
  description: 'Go on with a task that is interrupted, failed or paused. Finished subtasks do not run again.',
  annotations: { title: 'Resume a task', ...SETS_TO_WORK },
  input: z.strictObject({
    task_id: TaskId,
    permission_mode: Mode.describe('In place of its own, up to what the user has allowed'),
  }),
  output: Receipt,
  async run({ task_id, permission_mode: wanted }, call) {
    const { service, leave } = call
    const task = await leave.task(task_id)
    const allowed = await leave.mode(wanted, task.workspace)
    // One that is only paused keeps its choices. Any other keeps its mode as far as that is allowed.
    const isHeld = isUnderWay(task.status)
    const changes = !isHeld && (wanted !== undefined || isAbove(task.permission_mode, allowed))
    const mode = changes ? allowed : task.permission_mode
    const asking = await requireLeave(call, task, mode, 'resume it.')
    if (asking) return asking
    const choices = isHeld ? { permission_mode: wanted } : { permission_mode: mode, model: leave.flags.model }
    await service.call('tasks.resume', { task_id, ...choices })
    return receipt(call, task_id, () => 'Call wait_for_task to follow it.')
  },
})

export const cancelTask = defineTool({
  name: 'cancel_task',
  description: 'Stop a task and its commands. What it has done stays, until undo_task. It can be resumed.',
  annotations: {
    title: 'Cancel a task',
    ...{ readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false },
  },
  input: z.strictObject({ task_id: TaskId }),
  output: Receipt,
  async run({ task_id }, call) {
    const wasUnderWay = isUnderWay((await call.leave.task(task_id)).status)
    if (wasUnderWay) await call.service.call('tasks.cancel', { task_id })
    return receipt(call, task_id, ({ status }) =>
      wasUnderWay && status === 'interrupted'
        ? 'It is cancelled. resume_task goes on, and undo_task takes its changes back.'
        : 'There was nothing to cancel: it had ended.',
    )
  },
})

async function receipt(
  { service }: Call,
  task_id: string,
  nextFor: (task: TaskSummary) => string,
): Promise<Answer<z.infer<typeof Receipt>>> {
  const summary = summaryOf(await service.call('tasks.get', { task_id }))
  const next = nextFor(summary)
  return { data: { ...summary, next }, text: textOf(summaryText(summary), next) }
}

/** To direct a task is to use all that it may do. Where that is more than this server may, the person decides. */
async function requireLeave(
  { leave, person, context, entrusted }: Call,
  task: TaskView,
  mode: PermissionMode,
  wish: string,
): Promise<InputRequiredResult | undefined> {
  const { id, goal, status, workspace } = task
  if (status === 'completed') return undefined
  // The person may have resumed it elsewhere since, with more.
  if (entrusted.has(id) && !task.elsewhere && !isAbove(mode, await leave.ceiling(workspace))) return undefined
  const excess = await leave.excessOf(task, mode)
  if (excess.length === 0) return undefined
  const problem = `Task ${id} may do more unasked than this server may: ${short(excess.join(', '))}.`
  const reply = replyTo(id, context)
  if (!reply && person.isThere(context))
    return askInResult(id, confirmation([problem, quoted(short(goal)), `Your agent wants to ${wish}`]))
  if (reply && isConfirmed(reply)) return void entrusted.add(id)
  throw refusal(
    reply
      ? `${problem} The user did not allow it.`
      : `${problem} Start a new task, or ask the user to go on with it in Loom, or to allow as much with --permission-mode or --allow in the arguments of "loom mcp-serve".`,
  )
}

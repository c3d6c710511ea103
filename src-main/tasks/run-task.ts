import type { PermissionMode } from '@shared/permissions'
import type { PlannedSubtask } from '@shared/plan'
import { TASK_APPROVALS } from '@shared/prompts'
import { counted } from '@shared/words'
import { LoomError } from '../errors'
import { cutLine, flatten } from '../workspace/lines'
import { planBrief } from './briefs'
import { isOpen, unstarted } from './graph'
import type { TaskHost } from './host'
import { makePlan } from './planner'
import { mayReplace } from './process/deliverables'
import { overruled, withPhase } from './process/phases'
import { scanWorkspace } from './process/scan'
import type { TaskRecord } from './record'
import { runPlan } from './schedule'
import { warmParser } from './verify/syntax'

/** The user, or Loom's closing, has ended the task. That is no failure. */
export class Stopped extends Error {}

export interface Circumstances {
  mode: PermissionMode
  /** The plan that the user approved in place of the planner's. */
  usersPlan(): PlannedSubtask[] | undefined
}

/** Ask, plan, review, run. Each stage starts from the stored phase, so a resume is no other path. */
export async function runTask(
  host: TaskHost,
  record: TaskRecord,
  { mode, usersPlan }: Circumstances,
): Promise<void> {
  const { state } = record
  if (state.phase === 'starting') await askForGrants(host, record, mode)
  if (state.phase === 'planning' && !(await mayReplace(host, record)))
    throw new Stopped('The user kept the deliverables that exist, so nothing was changed.')
  if (state.phase === 'planning') await plan(host, record)
  while (state.phase === 'review') await review(host, record, usersPlan)
  await runPlan(host, record)

  const open = record.plan.filter(isOpen)
  if (open.length === 0) return
  const failed = open.filter(({ status }) => status === 'failed').map(({ id }) => `"${id}"`)
  const lost = open.filter(({ is_critical_path }) => is_critical_path).map(({ id }) => `"${id}"`)
  const critical =
    lost.length > 0 ? ` So ${counted(lost.length, 'critical phase')} could not run: ${lost.join(', ')}.` : ''
  const why = `${counted(failed.length, 'subtask')} failed: ${failed.join(', ')}.${critical}`
  throw new LoomError('task_failed', failed.length > 0 ? why : 'Some subtasks could not start.')
}

/** In these two modes there is nothing to choose. */
async function askForGrants(host: TaskHost, record: TaskRecord, mode: PermissionMode): Promise<void> {
  const proposed = { edits: true, commands: false, web: false }
  const answer =
    mode === 'auto' || mode === 'read-only'
      ? undefined
      : await host.approve({
          tool: TASK_APPROVALS.start,
          title: 'Start a task',
          reason: 'Choose what it may do alone. For all else it asks you.',
          preview: { type: 'task', goal: host.goal, grants: proposed },
          choices: { approve: 'Start', deny: "Don't start" },
        })
  if (answer?.approved === false) {
    const why = answer.reason?.trim()
    throw new Stopped(`The user did not let it start.${why ? ` Their reason: ${why}` : ''}`)
  }
  await record.update({ phase: 'planning', ...(answer && { grants: answer.grants ?? proposed }) })
}

async function plan(host: TaskHost, record: TaskRecord, wish?: string): Promise<void> {
  await record.log('planning', 'Planning.')
  warmParser(host)
  const scanned = await scanWorkspace(host, host.process?.workspace_analysis.scan_for ?? [])
  for (const { glob, fault } of scanned)
    if (fault) await record.log('warning', `The process could not look for ${glob}. ${fault}`)
  const brief = await planBrief(host, scanned, wish ? { plan: record.plan, wish } : undefined)
  const planned = await makePlan(host, record, brief)
  const phase = record.state.review_plan ? 'review' : 'executing'
  await record.setPlan(planned.map(unstarted), { phase }, 'planned', `Planned ${namesOf(planned)}`)
}

async function review(
  host: TaskHost,
  record: TaskRecord,
  usersPlan: Circumstances['usersPlan'],
): Promise<void> {
  const lines = record.plan.map(({ id, description, depends_on }) => {
    const after = depends_on.length > 0 ? ` (after ${depends_on.join(', ')})` : ''
    return `${id}${after}: ${cutLine(flatten(description), 200)}`
  })
  const answer = await host.approve({
    tool: TASK_APPROVALS.plan,
    title: `Run this plan of ${counted(lines.length, 'subtask')}`,
    reason: 'Nothing has been changed yet. Deny it with a reason to have it planned again.',
    preview: { type: 'list', lines },
    choices: { approve: 'Run the plan', deny: 'Plan again' },
  })
  if (!answer) throw new Stopped('Its plan waits for approval. Resume it in a terminal or in the app.')
  if (!answer.approved) {
    const wish = answer.reason?.trim()
    if (!wish) throw new Stopped('The user did not approve its plan.')
    return plan(host, record, wish)
  }
  const edited = usersPlan()
  if (!edited) return record.update({ phase: 'executing' })
  const phased = edited.map((each) => withPhase(host.process, each))
  for (const id of overruled(host.process, edited))
    await record.log(
      'warning',
      `${id} keeps the tiers, criteria and deliverables of its phase, in place of your edit.`,
    )
  await record.setPlan(
    phased.map(unstarted),
    { phase: 'executing' },
    'planned',
    `You approved ${namesOf(edited)}`,
  )
}

function namesOf(plan: PlannedSubtask[]): string {
  return `${counted(plan.length, 'subtask')}: ${plan.map(({ id }) => id).join(', ')}.`
}

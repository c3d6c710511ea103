import type { Subtask } from '@shared/tasks'
import { counted } from '@shared/words'
import { LoomError } from '../errors'
import { oneAtATime } from '../one-at-a-time'
import { cutLine, flatten } from '../workspace/lines'
import { replanBrief } from './briefs'
import { RECOVERY } from './failures'
import { mergePlan, renewed, replacedBy } from './graph'
import type { TaskHost } from './host'
import { makePlan, PlannerFailure } from './planner'
import { haltOf } from './process/order'
import type { TaskRecord } from './record'

const [RETRY, GO_ON, GIVE_UP] = ['Try it again', 'Go on without it', 'Stop the task']

/** For a subtask whose retries are used up: a new plan, else a person, else it has failed. */
export async function recover(host: TaskHost, record: TaskRecord, id: string): Promise<void> {
  // One at a time, so that each planner sees what the one before made.
  if (await oneAtATime(`replan ${host.id}`, () => replan(host, record, id))) return
  if (haltOf(record.plan)) return giveUp(record, id)

  const { attempts } = record.subtask(id)
  const failed = failedAfter(record.subtask(id))
  const why = cutLine(flatten(attempts.at(-1)?.failure?.message ?? ''), 1000)
  const answer = await host.ask(
    `${failed}: ${why}\n\nChoose, or write what it should do differently.`,
    [RETRY, GO_ON, GIVE_UP],
    id,
  )

  const subtask = record.subtask(id)
  if (answer === RETRY) return record.put(renewed(subtask))
  if (answer !== undefined && answer !== GO_ON && answer !== GIVE_UP) {
    const description = `${subtask.description}\n\nAfter it failed, the user said: ${answer}`
    return record.put(renewed({ ...subtask, description }), 'steered', `You said to ${id}: ${answer}`)
  }
  await giveUp(record, id)
  if (answer === GIVE_UP) throw new LoomError('task_failed', `${failed}, and the user stopped the task.`)
}

export function giveUp(record: TaskRecord, id: string): Promise<void> {
  const subtask = record.subtask(id)
  return record.put({ ...subtask, status: 'failed' }, 'subtask_failed', `${failedAfter(subtask)}.`)
}

function failedAfter({ id, attempts }: Subtask): string {
  return `${id} failed after ${counted(attempts.length, 'attempt')}`
}

/** False where no replan is left, none would help, or the planner fails. */
async function replan(host: TaskHost, record: TaskRecord, id: string): Promise<boolean> {
  const failed = record.subtask(id)
  const category = failed.attempts.at(-1)?.failure?.category ?? 'other'
  if (RECOVERY[category].noReplan || record.state.replans >= host.config.tasks.replans) return false
  if (haltOf(record.plan)) return false

  await record.log('planning', `Replanning, since ${id} failed.`)
  const replaced = replacedBy(record.plan, id)
  const kept = record.plan.filter((subtask) => !replaced.has(subtask.id))
  const open = record.plan.filter(({ id, status }) => replaced.has(id) && status !== 'replaced')
  const replans = record.state.replans + 1
  try {
    const next = await makePlan(host, record, await replanBrief(host, failed, { kept, open }), { kept, open })
    const text = `Replanned: ${next.map((subtask) => subtask.id).join(', ')}.`
    await record.setPlan(mergePlan(record.plan, replaced, next), { replans }, 'planned', text)
    return true
  } catch (error) {
    if (!(error instanceof PlannerFailure)) throw error
    await record.update({ replans }, 'warning', error.message)
    return false
  }
}

import { type PlannedSubtask, withDependents } from '@shared/plan'
import type { Attempt, Subtask } from '@shared/tasks'
import { UNVERIFIED_OUTCOMES } from '@shared/verification'
import { inputsOfSynthesis, maySynthesize } from './process/order'

/** The subtasks that can start, those with the longest chain behind them first. */
export function readyIn(plan: readonly Subtask[]): Subtask[] {
  const done = new Set(plan.filter(({ status }) => status === 'completed').map(({ id }) => id))
  const chains = new Map<string, number>()
  function chainOf(id: string): number {
    const next = (): Subtask[] =>
      plan.filter((each) => each.status === 'pending' && each.depends_on.includes(id))
    const length = chains.get(id) ?? 1 + Math.max(0, ...next().map((each) => chainOf(each.id)))
    chains.set(id, length)
    return length
  }
  return plan
    .filter(({ status, depends_on }) => status === 'pending' && depends_on.every((id) => done.has(id)))
    .filter(({ is_synthesis }) => !is_synthesis || maySynthesize(plan))
    .sort((a, b) => chainOf(b.id) - chainOf(a.id))
}

/** The subtasks that can never start, since something before them has failed. */
export function blockedIn(plan: readonly Subtask[]): Subtask[] {
  const failed = plan.filter(({ status }) => status === 'failed').map(({ id }) => id)
  const lost = withDependents(
    plan.filter(({ status }) => status !== 'replaced'),
    failed,
  )
  return plan.filter(({ id, status }) => status === 'pending' && lost.has(id))
}

/** The subtasks whose results it is given. */
export function sourcesOf(plan: readonly Subtask[], { depends_on, is_synthesis }: Subtask): Subtask[] {
  const inputs = is_synthesis ? inputsOfSynthesis(plan) : []
  return plan.filter((each) => depends_on.includes(each.id) || inputs.includes(each))
}

/** All that a subtask builds on, its own dependencies first. */
export function ancestorsOf(plan: readonly Subtask[], subtask: Subtask): Subtask[] {
  const byId = new Map(plan.map((each) => [each.id, each]))
  const before = (each: Subtask | undefined): string[] =>
    each ? [...each.depends_on, ...sourcesOf(plan, each).map(({ id }) => id)] : []
  const ids = new Set(before(subtask))
  for (const id of ids) for (const next of before(byId.get(id))) ids.add(next)
  return [...ids].flatMap((id) => byId.get(id) ?? [])
}

export function unstarted(planned: PlannedSubtask): Subtask {
  return { ...planned, status: 'pending', attempts: [], earlier_attempts: 0 }
}

/** With its retries renewed. */
export function renewed({ halted_by: _, ...subtask }: Subtask): Subtask {
  return { ...subtask, status: 'pending', earlier_attempts: subtask.attempts.filter(hasEnded).length }
}

/** To be done again, from a new brief. An attempt that was cut off must not go on from the old one. */
export function outdated(subtask: Subtask, now: number): Subtask {
  const failure = { category: 'other', message: 'It was cut off, and had only partial results.' } as const
  const attempts = subtask.attempts.map((each) =>
    hasEnded(each) ? each : { ...each, failure, ended_at: now },
  )
  return renewed({ ...subtask, attempts })
}

/** As it stands while nothing runs. An attempt that was cut off stays open, and goes on later. */
export function atRest(subtask: Subtask): Subtask {
  return ['running', 'verifying', 'recovering'].includes(subtask.status)
    ? { ...subtask, status: 'pending' }
    : subtask
}

/** The task still needs it. */
export function isOpen({ status }: Subtask): boolean {
  return status !== 'completed' && status !== 'replaced'
}

/** Only a phase has the marks, be they true or false. */
export function isPhase({ is_synthesis }: Subtask): boolean {
  return is_synthesis !== undefined
}

export function hasEnded({ ended_at }: Attempt): boolean {
  return ended_at !== null
}

export function isUnverified({ status, attempts }: Subtask): boolean {
  const outcome = attempts.at(-1)?.verification?.outcome
  return status === 'completed' && UNVERIFIED_OUTCOMES.some((each) => each === outcome)
}

/** What a new plan for the failed subtask takes the place of. All else stays as it is. */
export function replacedBy(plan: readonly Subtask[], failed: string): Set<string> {
  const retired = plan.filter(({ status }) => status === 'replaced').map(({ id }) => id)
  const live = plan.filter(({ status }) => status !== 'replaced')
  return new Set([...withDependents(live, [failed]), ...retired])
}

/** Why a new plan does not go with the subtasks that stay. */
export function clashesWith(kept: readonly Subtask[], next: readonly PlannedSubtask[]): string[] {
  return kept.flatMap(({ id, status }) => [
    ...(next.some((each) => each.id === id)
      ? [
          `"${id}" is the id of a subtask that stays and does not run again. Leave it out, or give new work a new id.`,
        ]
      : []),
    ...(['failed', 'skipped'].includes(status) && next.some(({ depends_on }) => depends_on.includes(id))
      ? [`"${id}" will not be done, so nothing can depend on it.`]
      : []),
  ])
}

/** A subtask that keeps its id keeps its attempts. One that is dropped stays on record, as `replaced`. */
export function mergePlan(
  plan: readonly Subtask[],
  replaced: ReadonlySet<string>,
  next: PlannedSubtask[],
): Subtask[] {
  const merged = plan.map((old): Subtask => {
    if (!replaced.has(old.id)) return old
    const successor = next.find(({ id }) => id === old.id)
    return successor ? renewed({ ...old, ...successor }) : { ...old, status: 'replaced' }
  })
  return [...merged, ...next.filter(({ id }) => !plan.some((old) => old.id === id)).map(unstarted)]
}

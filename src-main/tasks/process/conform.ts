import { type PlannedSubtask, planProblems } from '@shared/plan'
import type { Subtask } from '@shared/tasks'
import { clashesWith } from '../graph'
import { declaredPlan, isStrict, type Phased, phaseOf, type Phases, withPhase } from './phases'

/** The plan so far, split for a replan. */
export interface Standing {
  /** These stay, and do not run again. */
  kept: readonly Subtask[]
  /** The new plan takes their place. */
  open: readonly Subtask[]
}

export const NO_PLAN: Standing = { kept: [], open: [] }

/** A proposed plan as it would run, and all the reasons why it may not. A kept subtask that it repeats is dropped. */
export function judgePlan(
  process: Phases | undefined,
  proposed: readonly PlannedSubtask[],
  { kept, open }: Standing = NO_PLAN,
): { plan: Phased[]; problems: string[] } {
  const strict = process && isStrict(process)
  const plan = proposed
    .filter(({ id, description }) =>
      kept.every((old) => old.id !== id || (!strict && old.description !== description)),
    )
    .map((planned) => withPhase(process, planned))
  const keptIds = kept.map(({ id }) => id)
  const more = strict
    ? departures(process, plan, keptIds)
    : [...clashesWith(kept, plan), ...droppedCritical(open, plan)]
  return { plan, problems: [...planProblems(plan, keptIds), ...more] }
}

/** What a strict process runs where its planner fails it. In a replan, the phases keep the words that they had. */
export function fallbackPlan(process: Phases, { open }: Standing): Phased[] {
  if (open.length === 0) return declaredPlan(process)
  return declaredPlan(process).flatMap((phase) => {
    const old = open.find(({ id }) => id === phase.id)
    if (!old) return []
    const { description, acceptance_criteria, expected_files } = old
    return { ...phase, description, acceptance_criteria, expected_files }
  })
}

function departures(process: Phases, plan: readonly PlannedSubtask[], kept: readonly string[]): string[] {
  const missing = process.phases
    .filter(({ id }) => !kept.includes(id) && !plan.some((each) => each.id === id))
    .map(({ id }) => `The phase "${id}" is missing.`)
  const differing = plan.flatMap(({ id, depends_on }) => {
    const phase = phaseOf(process, id)
    if (!phase) return `"${id}" is not a phase, and this process allows no other subtasks.`
    const [wanted, given] = [phase.depends_on, depends_on].map(namesOf)
    return wanted === given ? [] : `"${id}" must depend on ${wanted}, but depends on ${given}.`
  })
  return [...missing, ...differing]
}

function namesOf(ids: readonly string[]): string {
  const names = [...new Set(ids)].sort().map((id) => JSON.stringify(id))
  return names.join(', ') || 'nothing'
}

/** Else a task could complete without it. */
function droppedCritical(open: readonly Subtask[], plan: readonly PlannedSubtask[]): string[] {
  return open
    .filter(({ id, is_critical_path }) => is_critical_path && !plan.some((each) => each.id === id))
    .map(({ id }) => `"${id}" is a critical phase, so the new plan must have it, under that id.`)
}

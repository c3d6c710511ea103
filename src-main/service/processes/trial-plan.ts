import type { PlannedSubtask } from '@shared/plan'
import { readyIn, unstarted } from '../../tasks/graph'
import { judgePlan } from '../../tasks/process/conform'
import { declaredPlan, type Phases } from '../../tasks/process/phases'

/** Why the declared phases could not run as a plan. With none, a planner makes its own. */
export function phaseProblems(process: Phases): string[] {
  if (process.phases.length === 0) return []
  const { plan, problems } = judgePlan(process, declaredPlan(process))
  if (problems.length > 0) return problems
  return neverStarted(plan).map((id) => `The scheduler never starts the phase "${id}".`)
}

/** What is left once the scheduler has nothing more to start, where all that it starts passes. */
export function neverStarted(planned: PlannedSubtask[]): string[] {
  const plan = planned.map(unstarted)
  for (let [next] = readyIn(plan); next; [next] = readyIn(plan)) next.status = 'completed'
  return plan.filter(({ status }) => status === 'pending').map(({ id }) => id)
}

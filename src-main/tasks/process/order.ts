import { withDependents } from '@shared/plan'
import type { Subtask } from '@shared/tasks'

const ENDED: readonly Subtask['status'][] = ['completed', 'failed', 'skipped']

/** The critical phase that has failed. From then on nothing new starts. */
export function haltOf(plan: readonly Subtask[]): Subtask | undefined {
  return plan.find(({ status, is_critical_path }) => is_critical_path && status === 'failed')
}

/**
 * What each synthesis waits for, besides its dependencies: all but the syntheses and what depends on one. None of these
 * waits for a synthesis in turn, so there is no deadlock.
 */
export function inputsOfSynthesis(plan: readonly Subtask[]): Subtask[] {
  const live = plan.filter(({ status }) => status !== 'replaced')
  const later = withDependents(
    live,
    live.filter(({ is_synthesis }) => is_synthesis).map(({ id }) => id),
  )
  return live.filter(({ id }) => !later.has(id))
}

export function maySynthesize(plan: readonly Subtask[]): boolean {
  return inputsOfSynthesis(plan).every(({ status }) => ENDED.includes(status))
}

/** What has begun on partial results, and is out of date once the subtasks that did not pass are tried again. */
export function builtOnPartial(plan: readonly Subtask[]): Set<string> {
  const inputs = inputsOfSynthesis(plan)
  if (!inputs.some(({ status }) => status === 'failed' || status === 'skipped')) return new Set()
  const begun = plan.filter(({ status, attempts }) => status !== 'replaced' && attempts.length > 0)
  return new Set(begun.filter((subtask) => !inputs.includes(subtask)).map(({ id }) => id))
}

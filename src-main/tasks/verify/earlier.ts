import type { Subtask } from '@shared/tasks'
import type { Check } from '@shared/verification'

/** All other subtasks, where none has work left. This one is then the last chance to see what they left behind. */
export function beforeLast(plan: readonly Subtask[], { id }: Subtask): Subtask[] | undefined {
  const others = plan.filter((each) => each.id !== id)
  return others.some(({ status }) => ['pending', 'running', 'recovering'].includes(status))
    ? undefined
    : others
}

export function earlierChecks(subtasks: Subtask[], kind: Check['kind'], passed: boolean): Check[] {
  return subtasks
    .flatMap(({ attempts }) => attempts)
    .flatMap(({ verification }) => verification?.checks ?? [])
    .filter((check) => check.kind === kind && check.passed === passed)
}

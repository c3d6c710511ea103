import type { Attempt, Subtask } from '@shared/tasks'
import type { Verification } from '@shared/verification'
import type { TaskHost } from '../host'

export async function verify(_host: TaskHost, subtask: Subtask, _attempt: Attempt): Promise<Verification> {
  const feedback = 'No check is available.'
  const tier_attempted = subtask.verification_tier
  return {
    outcome: 'unverified',
    tier_attempted,
    tier_completed: 0,
    skipped: true,
    confidence: 0.5,
    checks: [],
    feedback,
  }
}

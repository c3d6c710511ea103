import { z } from 'zod'
import { Tier } from './plan'

/** A check that really ran. */
export const Check = z.object({
  /**
   * `files`: the expected ones exist. `syntax`: the changed ones parse. `rules`: the process's patterns. `command`: the
   * configured check.
   */
  kind: z.enum(['files', 'syntax', 'rules', 'command', 'verifier']),
  passed: z.boolean(),
  /** How sure it is of `passed`. 1 for all but a verifier. */
  confidence: z.number(),
  /** What was looked at and found, in words. */
  detail: z.string(),
  /** The files that do not parse. `detail` names only the first ones. */
  broken: z.array(z.string()).optional(),
  /** The child session of a command or a verifier. */
  session_id: z.string().optional(),
})
export type Check = z.infer<typeof Check>

export const Verification = z.object({
  /**
   * `passed`: the tier was completed, and its checks agree. `unchecked`: tier 1 had nothing to check. `unverified`: a
   * check was skipped. `doubtful`: it passed with too little confidence.
   */
  outcome: z.enum(['passed', 'unchecked', 'unverified', 'doubtful', 'failed']),
  tier_attempted: Tier,
  /** 0 where a check of tier 1 was skipped, and no verifier judged. */
  tier_completed: z.number(),
  skipped: z.boolean(),
  /** That the work meets its criteria. 0.5 where `skipped`, and null where there was nothing to check. */
  confidence: z.number().nullable(),
  checks: z.array(Check),
  /** What is wrong or in doubt, or why a check was skipped. Empty where all is well. */
  feedback: z.string(),
  /** The process's rules of severity `warning` that were broken. They never fail it. */
  warnings: z.array(z.string()).optional(),
})
export type Verification = z.infer<typeof Verification>

/** With these a subtask completes, and is listed as unverified. */
export const UNVERIFIED_OUTCOMES: readonly Verification['outcome'][] = ['unverified', 'doubtful']

/** The same words in the window, the terminal and the report. */
export function verificationInWords({ outcome, tier_completed, confidence }: Verification): string {
  const sure = `confidence ${Number((confidence ?? 0).toFixed(2))}`
  switch (outcome) {
    case 'passed':
      if (tier_completed === 1) return 'Checks passed'
      return `Verified by ${tier_completed === 2 ? 'a model' : 'a vote'}, ${sure}`
    case 'unchecked':
      return 'Nothing to check'
    case 'unverified':
      return 'Unverified: a check was skipped'
    case 'doubtful':
      return `Unverified: in doubt, ${sure}`
    case 'failed':
      return 'Failed its checks'
  }
}

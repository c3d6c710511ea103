import type { ProcessRule } from '@shared/process-definition'
import type { Check, Verification } from '@shared/verification'

/** Mechanical checks say little about the criteria, so they cannot outweigh a verifier's doubt. */
const WEIGHTS: Record<Check['kind'], number> = { files: 1, syntax: 1, rules: 1, command: 1, verifier: 20 }
const SKIPPED_CONFIDENCE = 0.5

export interface Findings {
  /** Those that really ran. */
  checks: Check[]
  /** Why each of the others did not. */
  skips: string[]
  /** The rules that are broken and only warn. */
  warnings?: Breach[]
}

export interface Breach {
  rule: ProcessRule
  /** Whole sentences, with the rule's name. */
  text: string
}

export const NOTHING: Findings = { checks: [], skips: [] }

export function skipped(...skips: string[]): Findings {
  return { checks: [], skips }
}

export function together(...parts: Findings[]): Findings {
  return {
    checks: parts.flatMap(({ checks }) => checks),
    skips: parts.flatMap(({ skips }) => skips),
    warnings: parts.flatMap(({ warnings = [] }) => warnings),
  }
}

/** That the work meets its criteria. */
function confidenceOf(checks: readonly Check[]): number | null {
  if (checks.length === 0) return null
  const sum = (value: (check: Check) => number): number =>
    checks.reduce((total, check) => total + WEIGHTS[check.kind] * value(check), 0)
  // A vote against never adds to the confidence more than a coin would, however unsure it is.
  const mean =
    sum(({ passed, confidence }) => (passed ? confidence : Math.min(0.5, 1 - confidence))) / sum(() => 1)
  // So that three votes of 0.8 are not above 0.8.
  return Number(mean.toFixed(6))
}

/** A vote is completed where over half of the `voters` took part, and no missing one would have broken a tie. */
export function conclude(
  tier: number,
  mechanical: Findings,
  verdicts: Findings,
  { voters, proceed_above }: { voters: number; proceed_above: number },
): Verification {
  const { checks, skips, warnings = [] } = together(mechanical, verdicts)
  const cast = verdicts.checks.length
  const against = verdicts.checks.filter(({ passed }) => !passed).length
  const isTie = cast > 0 && against === cast / 2
  const isVote = tier === 3 && cast > voters / 2 && (cast === voters || !isTie)
  const tier_completed = isVote ? 3 : cast > 0 ? 2 : mechanical.skips.length === 0 ? 1 : 0
  const confidence = confidenceOf(checks)
  const result = (outcome: Verification['outcome'], reasons: string[]): Verification => ({
    outcome,
    tier_attempted: tier,
    tier_completed,
    skipped: outcome === 'unverified',
    confidence: outcome === 'unverified' ? SKIPPED_CONFIDENCE : confidence,
    checks,
    feedback: reasons.join('\n'),
    ...(warnings.length > 0 && { warnings: warnings.map(({ text }) => text) }),
  })
  const objections = checks.filter(({ passed }) => !passed).map(({ detail }) => detail)

  if (mechanical.checks.some(({ passed }) => !passed) || against > cast / 2)
    return result('failed', objections)
  if (tier_completed < tier && tier > 1) {
    const few = cast > 0 ? [`Only ${cast} of ${voters} verifiers voted.`] : []
    return result('unverified', [...few, ...skips, ...objections])
  }
  if (confidence !== null && (isTie || (confidence <= proceed_above && confidence < 1))) {
    const tie = isTie ? ['The vote is tied.'] : []
    return result('doubtful', [...tie, ...verdicts.checks.map(({ detail }) => detail), ...skips])
  }
  if (mechanical.skips.length > 0) return result('unverified', skips)
  return result(confidence === null ? 'unchecked' : 'passed', skips)
}

import type { ErrorCode, ErrorInfo } from '@shared/errors'
import type { AttemptFailure, FailureCategory, Subtask } from '@shared/tasks'
import type { Check, Verification } from '@shared/verification'
import type { Config } from '../config/config'
import { modelForRole, modelFromTier, tierOf } from '../models/routing'
import { modelForPhase, phaseOf, type Phases } from './process/phases'

const GAVE_UP = /^[\s*_#]*FAILED[*_]*:/
const BUSY_WAIT_MS = 2000

interface Recovery {
  /** For the next attempt. */
  advice: string
  /** When a higher tier takes over. The default is from the second retry on. */
  escalate?: 'at_once' | 'never'
  /** Fewer retries on one model than the config allows. */
  retries?: number
  /** No other plan would help. */
  noReplan?: true
}

/** How each category shapes the retry. */
export const RECOVERY: Record<FailureCategory, Recovery> = {
  model_unavailable: { advice: 'Go on from what is there.', escalate: 'at_once', retries: 0, noReplan: true },
  model_busy: {
    advice: 'The model server failed, and not the work. Go on from what is there.',
    noReplan: true,
  },
  context_overflow: { advice: 'Read less at a time: search, and read ranges of lines.', escalate: 'at_once' },
  step_limit: { advice: 'Steps ran out. Keep what is there, and do the rest directly.', retries: 1 },
  stuck: { advice: 'The same call was repeated to no effect. Take another way.', escalate: 'at_once' },
  denied: { advice: 'Those calls will be denied again. Do it without them.', escalate: 'never', retries: 1 },
  gave_up: { advice: 'See whether there is another way.' },
  missing_file: { advice: 'Write each expected file, at exactly that path.' },
  syntax: {
    advice:
      'Read each file at the place named, and repair what is really wrong. If one is right as it is (broken on ' +
      'purpose, or in a syntax that the parser does not know), leave it, and put the line "INTENDED: <its path>" ' +
      'in your answer. It then counts as unverified.',
  },
  check_failed: { advice: "Fix the cause that the command's output shows. Do not weaken the check." },
  criteria: { advice: 'A verifier read the files. Deal with each of its points.' },
  rejected: { advice: 'The user wants it done again. Follow what they said.' },
  other: { advice: 'Look at what is there, then go on.' },
}

const BY_CODE: Partial<Record<ErrorCode, FailureCategory>> = {
  auth: 'model_unavailable',
  unknown_model: 'model_unavailable',
  unreachable: 'model_unavailable',
  bad_config: 'model_unavailable',
  rate_limited: 'model_busy',
  server_error: 'model_busy',
  stream_broken: 'model_busy',
  context_overflow: 'context_overflow',
  step_limit: 'step_limit',
  tool_failed: 'stuck',
}

/** The most specific first. */
const BY_CHECK: [Check['kind'], FailureCategory][] = [
  ['files', 'missing_file'],
  ['syntax', 'syntax'],
  ['command', 'check_failed'],
  ['verifier', 'criteria'],
]

export interface Evidence {
  error?: ErrorInfo
  answer: string
  denied: string[]
  verification?: Verification
}

/** Why an attempt failed, if it did. */
export function failureOf({ error, answer, denied, verification }: Evidence): AttemptFailure | undefined {
  const failed = verification?.outcome === 'failed' ? verification : undefined
  const category = error
    ? (BY_CODE[error.code] ?? 'other')
    : GAVE_UP.test(answer)
      ? 'gave_up'
      : failed &&
        (BY_CHECK.find(([kind]) => failed.checks.some((c) => c.kind === kind && !c.passed))?.[1] ??
          'criteria')
  if (!category) return undefined
  const message = error?.message ?? failed?.feedback ?? answer
  // A denial explains why nothing came of the work. It does not explain a fault in what was written.
  if (denied.length > 0 && ['stuck', 'gave_up', 'missing_file'].includes(category))
    return { category: 'denied', message: `${message}\nThese calls were denied: ${denied.join('; ')}.` }
  return { category, message }
}

/** Who makes a subtask's next attempt, and how soon. Undefined once its retries are used up. */
export function nextAttempt(
  { id, attempts, earlier_attempts, model_tier }: Subtask,
  { models, tasks }: Pick<Config, 'models' | 'tasks'>,
  taskModel: string,
  process?: Phases,
): { model: string; waitMs: number } | undefined {
  const made = attempts.slice(earlier_attempts)
  const last = made.at(-1)
  if (!last) {
    const usual = modelForRole(models, 'executor', taskModel)
    const phase = phaseOf(process, id)
    if (phase) return { model: modelForPhase(models, phase.model_tier, usual), waitMs: 0 }
    return { model: (model_tier && modelFromTier(models, 'executor', model_tier, usual)) || usual, waitMs: 0 }
  }
  if (made.length > tasks.retries) return undefined

  const category = last.failure?.category ?? 'other'
  const { escalate, retries = Infinity } = RECOVERY[category]
  const isDue = escalate === 'at_once' || (escalate !== 'never' && made.length > 1)
  const higher = isDue ? modelFromTier(models, 'executor', tierOf(models[last.model]) + 1) : undefined
  if (higher) return { model: higher, waitMs: 0 }
  const alike = made.filter(({ model, failure }) => model === last.model && failure?.category === category)
  if (alike.length > retries) return undefined
  return { model: last.model, waitMs: category === 'model_busy' ? BUSY_WAIT_MS * made.length : 0 }
}

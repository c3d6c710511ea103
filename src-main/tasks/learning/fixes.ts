import { extname } from 'node:path'
import { MAX_LESSON_CHARS } from '@shared/lessons'
import type { Attempt, FailureCategory } from '@shared/tasks'
import type { Check } from '@shared/verification'

const MOST_PATHS = 3
/** Too few words to read as a sentence. */
const PLAIN_PATH = /^(?=.{1,60}$)\.?[a-z\d]{1,20}(?:[-_./][a-z\d]{1,20}){0,5}$/i
const EXTENSION = /^\.[a-z\d]{1,5}$/i

/** The failures that a stronger model may be the cure for. */
const TOO_HARD: Partial<Record<FailureCategory, string>> = {
  context_overflow: 'it ran out of context',
  step_limit: 'it ran out of steps',
  stuck: 'it got stuck',
  gave_up: 'it gave up',
  missing_file: 'a file was missing',
  syntax: 'a file did not parse',
  check_failed: 'the check failed',
  criteria: 'a verifier rejected it',
}

export interface FixFacts {
  failed: readonly Attempt[]
  passed: Attempt
  /** The configured check command. */
  check: string | undefined
  /** What the attempt that passed has changed. */
  paths: readonly string[]
  /** The files that were there before. A model named the others, so only their extensions are given. */
  own: readonly string[]
}

/** Says what fixed a subtask, where that could help later. No text of a model, a command or a file gets in. */
export function describeFix({ failed, passed, check, paths, own }: FixFacts): string | undefined {
  const last = failed.findLast(({ failure }) => failure && TOO_HARD[failure.category])
  const category = last?.failure?.category
  const isSure = passed.accepted || ['passed', 'unchecked'].includes(passed.verification?.outcome ?? '')
  if (!last || !category || !isSure) return undefined
  const names = paths.flatMap((path) => {
    if (own.includes(path)) return PLAIN_PATH.test(path) ? path : []
    return EXTENSION.test(extname(path)) ? `new ${extname(path)} files` : []
  })
  const files = [...new Set(names)].slice(0, MOST_PATHS).join(', ')
  const nowPasses = (kind: Check['kind']): boolean =>
    passed.verification?.checks.some((each) => each.kind === kind && each.passed) ?? false
  const stronger = last.model === passed.model ? '' : ` on the model ${passed.model}`

  const text = [
    category === 'check_failed' &&
      nowPasses('command') &&
      check &&
      `The check \`${check}\` failed, and passed${stronger} after ${files ? `changes to ${files}` : 'a retry'}. Run it before you finish.`,
    category === 'syntax' &&
      nowPasses('syntax') &&
      files &&
      `Work on ${files} left a syntax error, and passed${stronger} once that was repaired. Check that such files parse.`,
    category === 'missing_file' &&
      nowPasses('files') &&
      files &&
      `A subtask left out an expected file, and passed${stronger} after writing ${files}. Write each at its exact path.`,
    stronger &&
      `Work${files && ` on ${files}`} failed on the model ${last.model} (${TOO_HARD[category]}), and passed${stronger}. Plan such work for a higher tier.`,
    category === 'criteria' &&
      nowPasses('verifier') &&
      files &&
      `Work on ${files} missed its acceptance criteria, and passed after a second look. Check each criterion there.`,
  ].find((each) => each && each.length <= MAX_LESSON_CHARS)
  return text || undefined
}

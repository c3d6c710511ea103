import { z } from 'zod'
import type { ProcessRule } from '@shared/process-definition'
import { cutLine, flatten } from '../../workspace/lines'
import type { Breach, Findings } from './conclude'
import { breachOf, isError } from './rules'

const FEEDBACK_CHARS = 3000
const REASON_CHARS = 500

/** What verifiers are asked. */
export interface Question {
  /** At tier 1 they judge the rules alone. */
  criteria: boolean
  rules: ProcessRule[]
}

export const PlainVerdict = z.object({
  passed: z.boolean().describe('Whether every criterion is met'),
  confidence: z.number().min(0).max(1).describe('How sure you are of that, from 0 to 1'),
  feedback: z.string().optional().describe('What is wrong or in doubt'),
})

export const Verdict = PlainVerdict.extend({
  broken_rules: z
    .array(z.string())
    .optional()
    .describe('The names of the rules that are broken. Say how in feedback'),
})
export type Verdict = z.infer<typeof Verdict>

/** Whether a verdict on this can fail the subtask. */
export function isBinding({ criteria, rules }: Question): boolean {
  return criteria || rules.some(isError)
}

/** Whether it would fail the work, perhaps for no more than a warning. Many models never fill in `broken_rules`. */
export function mayRestOnWarnings(verdict: Verdict, question: Question): boolean {
  if (verdict.broken_rules) return question.criteria && blamesWarnings(verdict, question)
  return !verdict.passed && isBinding(question) && !question.rules.every(isError)
}

/** It fails the work, and all that it names is a warning. */
function blamesWarnings(verdict: Verdict, { rules }: Question): boolean {
  const { named, others } = namesIn(verdict, rules)
  return !verdict.passed && named.length > 0 && !named.some(isError) && others.length === 0
}

/** A rule's severity decides, and not the verifier: a broken error fails, and a broken warning does not. */
export function findingsOf(verdict: Verdict, question: Question, session_id: string): Findings {
  const { criteria, rules } = question
  const { named } = namesIn(verdict, rules)
  const feedback = (verdict.feedback ?? '').trim()
  const warnings = named.filter((rule) => !isError(rule)).map((rule) => breachOf(rule, reasonOf(verdict)))
  if (!isBinding(question)) return { checks: [], skips: [], warnings: warningsOf(verdict, question) }

  const errors = named.filter(isError).map((rule) => breachOf(rule, '').text)
  const passed = errors.length === 0 && (verdict.passed || (!criteria && blamesWarnings(verdict, question)))
  const asked = criteria ? undefined : `the rules (${namesOf(rules.filter(isError))})`
  const parts = [`${inWords({ ...verdict, passed }, asked)}.`, ...errors, cutLine(feedback, FEEDBACK_CHARS)]
  const detail = parts.join(' ').trim()
  return {
    checks: [{ kind: 'verifier', passed, confidence: verdict.confidence, detail, session_id }],
    skips: [],
    warnings,
  }
}

export function inWords({ passed, confidence }: Verdict, asked = 'the criteria'): string {
  return `Found ${asked} ${passed ? 'met' : 'not met'}, with confidence ${Number(confidence.toFixed(2))}`
}

export function namesOf(rules: ProcessRule[]): string {
  return rules.map(({ name }) => flatten(name)).join(', ')
}

/** Models change a name's case and hyphens, and add a remark after it. `others` are the names of no rule. */
function namesIn(
  { broken_rules = [] }: Verdict,
  rules: ProcessRule[],
): { named: ProcessRule[]; others: string[] } {
  const keyOf = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')
  const meant = (given: string): ProcessRule | undefined =>
    [given, given.replace(/[:(].*/s, '')]
      .map((name) => rules.find((rule) => keyOf(rule.name) === keyOf(name)))
      .find(Boolean)
  return {
    named: rules.filter((rule) => broken_rules.some((given) => meant(given) === rule)),
    others: broken_rules.filter((given) => !meant(given)),
  }
}

/** For a verdict that is about nothing but warnings. One against may not say which. */
export function warningsOf(verdict: Verdict, question: Question): Breach[] {
  const rules = question.rules.filter((rule) => !isError(rule))
  const { named } = namesIn(verdict, rules)
  const reason = reasonOf(verdict)
  if (named.length > 0 || verdict.passed) return named.map((rule) => breachOf(rule, reason))
  const [rule] = rules
  if (!rule || rules.length === 1) return rules.map((each) => breachOf(each, reason))
  return [{ rule, text: `One of the rules ${namesOf(rules)} is broken. ${reason}`.trim() }]
}

function reasonOf({ feedback = '' }: Verdict): string {
  return cutLine(flatten(feedback.trim()), REASON_CHARS)
}

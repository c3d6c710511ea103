import { deliverablePaths, type ProcessDefinition, type ProcessTest } from '@shared/process-definition'
import { messageOf } from '../../errors'
import { didYouMean } from '../format/did-you-mean'
import { firstMatch } from '../format/regex'

/** What the test expects and the process does not declare. Only a real run could meet it. */
export function undeclared(definition: ProcessDefinition, { acceptance }: ProcessTest): string[] {
  const absent = (key: string, kind: string, wanted: string[], declared: string[]): string[] =>
    wanted
      .filter((name) => !declared.includes(name))
      .map((name) => `${key} has "${name}", which is no ${kind} of the process.${didYouMean(name, declared)}`)
  const ids = definition.phases.map(({ id }) => id)
  const files = deliverablePaths(definition)
  return [
    ...absent('must_include', 'phase', acceptance.phases.must_include, ids),
    ...absent('must_exist', 'deliverable', acceptance.deliverables.must_exist, files),
  ]
}

/** The patterns that no run could get past: the test's forbidden ones, and those of the rules that are errors. */
export async function patternProblems(
  definition: ProcessDefinition,
  { acceptance }: ProcessTest,
  signal: AbortSignal,
): Promise<string[]> {
  const files = deliverablePaths(definition)
  const patterns = [
    ...acceptance.verification.forbidden_patterns.map((pattern) => ({
      label: `The forbidden pattern ${pattern}`,
      pattern,
      names: files,
    })),
    ...definition.verification.rules
      .filter(({ type, severity }) => type === 'regex' && severity === 'error')
      .map(({ name, check }) => ({ label: `The rule "${name}"`, pattern: check, names: [] })),
  ]
  const problems: string[] = []
  for (const { label, pattern, names } of patterns) {
    const fault = await faultOf(pattern, names, signal).catch((error: unknown) => {
      signal.throwIfAborted()
      return `cannot be used. ${messageOf(error)}`
    })
    if (fault) problems.push(`${label} ${fault}`)
  }
  return problems
}

async function faultOf(pattern: string, names: string[], signal: AbortSignal): Promise<string | undefined> {
  const match = await firstMatch(pattern, names.join('\n') || 'Done.', signal)
  if (!match) return undefined
  // As `x*` and `draft|` do. One that looks for a blank result needs no character either, but has no match here.
  if (match.text === '' && (await firstMatch(pattern, '', signal)))
    return 'matches with no character at all, so any text breaks it.'
  const name = match.text === '' ? undefined : names[match.line - 1]
  return name && `matches the name of the deliverable ${name}, so any answer that names that file breaks it.`
}

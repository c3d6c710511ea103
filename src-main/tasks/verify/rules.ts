import { deliverablePaths, type ProcessRule } from '@shared/process-definition'
import type { Attempt, Subtask, TaskFile } from '@shared/tasks'
import { cutLine, flatten } from '../../workspace/lines'
import type { TaskHost } from '../host'
import type { Breach, Findings } from './conclude'
import { productOf, recordedAs } from './files'
import { type Search, searchFiles, searchPassages } from './passages'

const DESCRIPTION_CHARS = 300
const MAX_HITS = 5

/**
 * What a rule on deliverables judges: the subtask's expected files, what it wrote in an expected folder, and any
 * phase's deliverable that it changed. Where neither it nor the process names a file, all that it wrote.
 */
export function deliveredBy(
  { process }: TaskHost,
  { expected_files }: Subtask,
  changed: TaskFile[],
): string[] {
  const expected = expected_files.map(recordedAs)
  const named = [...expected, ...deliverablePaths(process).map(recordedAs)]
  const isNamed = (path: string): boolean => named.some((name) => `${path}/`.startsWith(`${name}/`))
  return productOf(expected, named.length > 0 ? changed.filter(({ path }) => isNamed(path)) : changed)
}

/** The process's rules of this type that have something to judge in the subtask. */
export function rulesFor(host: TaskHost, delivered: string[], type: ProcessRule['type']): ProcessRule[] {
  return (host.process?.verification.rules ?? []).filter(
    (rule) => rule.type === type && (rule.target === 'output' || delivered.length > 0),
  )
}

export function isError({ severity }: ProcessRule): boolean {
  return severity === 'error'
}

export function breachOf(rule: ProcessRule, evidence: string): Breach {
  const asks = cutLine(flatten(rule.description), DESCRIPTION_CHARS).replace(/\.$/, '')
  const text = `The rule "${flatten(rule.name)}"${asks && ` (${asks})`} is broken. ${evidence}`
  return { rule, text: text.trim() }
}

/** The regex rules. A search that was not complete is a skipped check, whatever the rule's severity. */
export async function checkPatterns(
  host: TaskHost,
  { answer }: Attempt,
  delivered: string[],
): Promise<Findings> {
  const rules = rulesFor(host, delivered, 'regex')
  const onFiles = rules.filter(({ target }) => target === 'deliverables')
  const inFiles = await searchFiles(
    host,
    delivered,
    onFiles.map(({ check }) => check),
  )
  const results: (Search & { rule: ProcessRule })[] = []
  for (const rule of rules) {
    const { hits, gaps } =
      inFiles[onFiles.indexOf(rule)] ??
      (await searchPassages([{ name: 'The answer', text: answer ?? '' }], rule.check, host.signal))
    results.push({ rule, hits, gaps })
  }

  const breaches = results.flatMap(({ rule, hits }) =>
    hits.length > 0 ? breachOf(rule, evidenceOf(hits)) : [],
  )
  const errors = breaches.filter(({ rule }) => isError(rule)).map(({ text }) => text)
  const kept = results.filter(({ hits, gaps }) => hits.length + gaps.length === 0)
  const passed = errors.length === 0
  const detail = passed
    ? `These rules are kept: ${kept.map(({ rule }) => flatten(rule.name)).join(', ')}.`
    : [...errors, 'Only the first match in each is named, so look for more.'].join('\n')
  return {
    checks: passed && kept.length === 0 ? [] : [{ kind: 'rules', passed, confidence: 1, detail }],
    skips: results.flatMap(({ rule, gaps }) =>
      gaps.length > 0
        ? `The rule "${flatten(rule.name)}" was not checked in full. ${gaps.slice(0, MAX_HITS).join(' ')}`
        : [],
    ),
    warnings: breaches.filter(({ rule }) => !isError(rule)),
  }
}

function evidenceOf(hits: string[]): string {
  const more = hits.length > MAX_HITS ? [`${hits.length - MAX_HITS} more files match`] : []
  return `${[...hits.slice(0, MAX_HITS), ...more].join('; ')}.`
}

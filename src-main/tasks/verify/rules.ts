import type { ProcessRule } from '@shared/process-definition'
import type { Attempt, Subtask, TaskFile } from '@shared/tasks'
import { cutLine, flatten } from '../../workspace/lines'
import type { TaskHost } from '../host'
import type { Breach, Findings } from './conclude'
import { type Search, searchFiles, searchPassages } from './passages'

const DESCRIPTION_CHARS = 300
const MAX_HITS = 5

/** The process's rules of this type that have something to judge in the subtask. */
export function rulesFor(
  host: TaskHost,
  { expected_files }: Subtask,
  type: ProcessRule['type'],
): ProcessRule[] {
  return (host.process?.verification.rules ?? []).filter(
    (rule) => rule.type === type && (rule.target === 'output' || expected_files.length > 0),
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
  subtask: Subtask,
  { answer }: Attempt,
  changed: TaskFile[],
): Promise<Findings> {
  const rules = rulesFor(host, subtask, 'regex')
  const onFiles = rules.filter(({ target }) => target === 'deliverables')
  const inFiles = await searchFiles(
    host,
    withContents(subtask.expected_files, changed),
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

/** An expected folder stands for what the subtask wrote in it. */
function withContents(expected: string[], changed: TaskFile[]): string[] {
  const folders = expected.map((name) => name.replace(/^\.\//, '').replace(/\/?$/, '/'))
  const inside = changed.filter(({ path }) => folders.some((folder) => path.startsWith(folder)))
  return [...new Set([...expected, ...inside.map(({ path }) => path)])]
}

function evidenceOf(hits: string[]): string {
  const more = hits.length > MAX_HITS ? [`${hits.length - MAX_HITS} more files match`] : []
  return `${[...hits.slice(0, MAX_HITS), ...more].join('; ')}.`
}

import { readFile } from 'node:fs/promises'
import type { ProcessRule } from '@shared/process-definition'
import type { Attempt, Subtask, TaskFile } from '@shared/tasks'
import type { Check } from '@shared/verification'
import { asMaterial } from '../../agent/context/user-words'
import { estimateTokens } from '../../models/tokens'
import { cutLine, flatten, toLf } from '../../workspace/lines'
import { section, shortList } from '../../workspace/markdown-text'
import { decodeText } from '../../workspace/text'
import type { TaskHost } from '../host'
import { findFile, productOf } from './files'
import { deliveredBy } from './rules'
import type { Question } from './verdict'

/** For all files that are shown, so that it suits a small window. The verifier can read the rest. */
const SHOWN_TOKENS = 3000
const MAX_SHOWN_BYTES = 16_000
const MAX_TRIED = 30
const CHECK_CHARS = 300
const ANSWER_CHARS = 8000
const ON_RULES =
  'Name each that is broken in broken_rules. A broken error fails the work. A broken warning is only reported, so it is no reason to set passed to false.'

/** A verifier's first message. It holds the executor's words only where there is no other product, or a rule is about them. */
export async function verifierBrief(
  host: TaskHost,
  subtask: Subtask,
  { answer }: Attempt,
  changed: TaskFile[],
  checks: Check[],
  { criteria, rules }: Question,
): Promise<string> {
  const { description, acceptance_criteria, expected_files } = subtask
  const delivered = deliveredBy(host, subtask, changed)
  const isAnswerOnly = changed.length === 0 && expected_files.length === 0
  const showsAnswer = isAnswerOnly || rules.some(({ target }) => target === 'output')
  const sections: [string, string[]][] = [
    ["The whole task's goal", [asMaterial(host.goal)]],
    ['The part to judge', [asMaterial(description)]],
    ['Its acceptance criteria', criteria ? [asMaterial(acceptance_criteria)] : []],
    [
      'The rules of its process',
      rules.length > 0 ? [ON_RULES, ...rules.map((rule) => ruleLines(rule, delivered))] : [],
    ],
    ['Files that must exist', shortList(expected_files, flatten)],
    [
      'Files that it changed',
      changed.length > 0 ? shortList(changed, ({ path, kind }) => `${flatten(path)} (${kind})`) : ['None.'],
    ],
    ['Checks that Loom has run', checks.map(({ detail }) => `- ${cutLine(detail, CHECK_CHARS)}`)],
    ...(await contents(host, productOf(expected_files, changed))),
    [
      'Its answer. This is a claim: check it against the workspace',
      showsAnswer ? [asMaterial(cutLine(answer || '(none)', ANSWER_CHARS))] : [],
    ],
  ]
  const parts = sections.map(([title, lines]) => section(title, lines)).filter(Boolean)
  const order = criteria
    ? 'Judge this work.'
    : 'Judge this work by the rules below alone. They are its only criteria.'
  return [`${order} Read any file that you need and that is not shown below.`, ...parts].join('\n\n')
}

function ruleLines({ name, description, check, target, severity }: ProcessRule, delivered: string[]): string {
  const subject = target === 'output' ? 'its answer' : cutLine(flatten(delivered.join(', ')), CHECK_CHARS)
  const words = [description, check].map((text) => text.trim()).filter(Boolean)
  return `${flatten(name)} (${severity}), on ${subject}:\n${asMaterial(words.join('\n'))}`
}

async function contents(host: TaskHost, names: string[]): Promise<[string, string[]][]> {
  const shown = new Map<string, string[]>()
  let room = SHOWN_TOKENS
  for (const name of names.slice(0, MAX_TRIED)) {
    // The verifier meets the same fault, with its cause, if it reads the file itself.
    const file = await smallText(host, name).catch(() => undefined)
    if (!file) continue
    const title = `All of ${flatten(file.display)}, as it is now`
    // Unlike asMaterial, this keeps the file's own > marks.
    const quoted = file.text.replace(/^(?!$)/gm, '> ') || '(empty)'
    if (shown.has(title) || estimateTokens(quoted) > room) continue
    room -= estimateTokens(quoted)
    shown.set(title, [quoted])
  }
  return [...shown]
}

async function smallText(
  host: TaskHost,
  name: string,
): Promise<{ display: string; text: string } | undefined> {
  const file = await findFile(host.workspace, name)
  if (!file || file.size > MAX_SHOWN_BYTES || !(await host.mayRead(file.absolute))) return undefined
  const decoded = await decodeText(await readFile(file.absolute))
  return decoded && { display: file.display, text: toLf(decoded.text) }
}

import { readFile } from 'node:fs/promises'
import type { Attempt, Subtask, TaskFile } from '@shared/tasks'
import { asMaterial } from '../../agent/context/user-words'
import { shortList } from '../../changelog/notice'
import { estimateTokens } from '../../models/tokens'
import { cutLine, flatten, toLf } from '../../workspace/lines'
import { decodeText } from '../../workspace/text'
import type { TaskHost } from '../host'
import { findFile } from './files'

/** For all files that are shown, so that it suits a small window. The verifier can read the rest. */
const SHOWN_TOKENS = 3000
const MAX_SHOWN_BYTES = 16_000
const MAX_TRIED = 30
const ANSWER_CHARS = 8000

/** A verifier's first message. It holds the executor's words only where there is no other product. */
export async function verifierBrief(
  host: TaskHost,
  { description, acceptance_criteria, expected_files }: Subtask,
  { answer }: Attempt,
  changed: TaskFile[],
): Promise<string> {
  const present = changed.filter(({ kind }) => kind !== 'delete').map(({ path }) => path)
  const isAnswerOnly = changed.length === 0 && expected_files.length === 0
  const sections: [string, string[]][] = [
    ["The whole task's goal", [asMaterial(host.goal)]],
    ['The part to judge', [asMaterial(description)]],
    ['Its acceptance criteria', [asMaterial(acceptance_criteria)]],
    ['Files that must exist', shortList(expected_files, flatten)],
    [
      'Files that it changed',
      changed.length > 0 ? shortList(changed, ({ path, kind }) => `${flatten(path)} (${kind})`) : ['None.'],
    ],
    ...(await contents(host, [...new Set([...expected_files, ...present])])),
    [
      'Its answer. This is a claim: check it against the workspace',
      isAnswerOnly ? [asMaterial(cutLine(answer || '(none)', ANSWER_CHARS))] : [],
    ],
  ]
  const parts = sections.flatMap(([title, lines]) =>
    lines.length > 0 ? [`## ${title}`, ...lines].join('\n') : [],
  )
  return ['Judge this work. Read any file that you need and that is not shown below.', ...parts].join('\n\n')
}

async function contents(host: TaskHost, names: string[]): Promise<[string, string[]][]> {
  const shown = new Map<string, string[]>()
  let room = SHOWN_TOKENS
  for (const name of names.slice(0, MAX_TRIED)) {
    const file = await findFile(host.workspace, name)
    if (!file || file.size > MAX_SHOWN_BYTES || !(await host.mayRead(file.absolute))) continue
    const title = `All of ${flatten(file.display)}, as it is now`
    const decoded = shown.has(title) ? undefined : await decodeText(await readFile(file.absolute))
    const quoted = decoded && (asMaterial(toLf(decoded.text)) || '(empty)')
    if (!quoted || estimateTokens(quoted) > room) continue
    room -= estimateTokens(quoted)
    shown.set(title, [quoted])
  }
  return [...shown]
}

import { readFile } from 'node:fs/promises'
import { extname } from 'node:path'
import type { Attempt, Subtask, TaskFile } from '@shared/tasks'
import { counted, messageOf, sizeInWords } from '@shared/words'
import { hasKnownFormat } from '../../tools/syntax/formats'
import type { Reading } from '../../tools/syntax/tasks'
import { MB } from '../../workspace/file-state'
import { flatten } from '../../workspace/lines'
import type { TaskHost } from '../host'
import type { Findings } from './conclude'
import { earlierChecks } from './earlier'
import { findFile, type Found, productOf } from './files'

const MAX_BYTES = 5 * MB
const MAX_FILES = 1000
const MAX_LISTED = 10
const FIXTURES = /(^|\/)(_*fixtures?_*|test[-_]?data)\//i
const INTENDED = /^[ *_`-]{0,9}INTENDED[*_]{0,2}:[ *`]{0,9}(.+?)[ *`]{0,9}$/gm

interface Result {
  kind: 'parsed' | 'broken' | 'skipped' | 'unsure'
  text: string
}

export interface SyntaxFindings extends Findings {
  /** Of files that the parser objects to, and that may be right all the same. */
  doubts: string[]
}

/** The parsers' thread is slow to start, so that can happen while a model works. The real check reports any fault. */
export function warmParser(host: TaskHost): void {
  void Promise.allSettled([host.offload('syntax', 'parse', 'empty.json', '{}')])
}

/** A fault that may not be one is never held against the subtask, and never counts as a pass. */
export async function checkSyntax(
  host: TaskHost,
  subtask: Subtask,
  { answer }: Attempt,
  changed: TaskFile[],
  before: Subtask[] = [],
): Promise<SyntaxFindings> {
  const intended = [...(answer ?? '').matchAll(INTENDED)].map(([, path = '']) => path.replace(/^\.\//, ''))
  async function excuseOf({ display }: Found, { fault }: Reading): Promise<string | undefined> {
    if (intended.includes(display)) return 'The subtask says that it is meant to be so.'
    if (FIXTURES.test(display)) return 'As test data, it may be meant to be so.'
    if (!changed.some(({ path, kind }) => path === display && kind === 'modify')) return undefined
    const before = await host.textBefore(subtask.id, display)
    const old = before ? (await host.offload('syntax', 'parse', display, before))?.fault : undefined
    const isOld = old && old.excerpt === fault?.excerpt && old.message === fault.message
    return isOld ? 'It had this fault before the subtask.' : undefined
  }

  async function judge(file: Found): Promise<Result | undefined> {
    const name = flatten(file.display)
    if (file.size > MAX_BYTES) {
      const text = `${name} was not checked: it has ${sizeInWords(file.size)}, and the limit is ${sizeInWords(MAX_BYTES)}.`
      return hasKnownFormat(file.display) ? { kind: 'skipped', text } : undefined
    }
    const reading = await host.offload('syntax', 'parse', file.display, await readFile(file.absolute))
    if (!reading?.fault) return reading && { kind: 'parsed', text: name }
    const { line, column, message, excerpt, isUnsure } = reading.fault
    const place = `${name} does not parse as ${reading.format}, at line ${line}, column ${column}.`
    if (isUnsure) return { kind: 'unsure', text: `${place} It may be a template, or use macros.` }
    const excuse = await excuseOf(file, reading)
    if (excuse) return { kind: 'skipped', text: `${place} ${excuse}` }
    // A parser's message may quote the file too.
    const more = (await host.mayRead(file.absolute)) ? ` ${message}${excerpt ? `: ${excerpt}` : '.'}` : ''
    return { kind: 'broken', text: place + more }
  }

  const inherited = brokenIn(before.filter(({ status }) => status === 'replaced'))
  const names = [...productOf(subtask.expected_files, changed), ...inherited].filter(
    (name) => hasKnownFormat(name) || !extname(name),
  )
  const results = new Map<string, Result | undefined>()
  for (const name of names.slice(0, MAX_FILES)) {
    try {
      const file = await findFile(host.workspace, name)
      if (file && !results.has(file.display)) results.set(file.display, await judge(file))
    } catch (error) {
      host.signal.throwIfAborted()
      results.set(name, { kind: 'skipped', text: `${flatten(name)} was not checked. ${messageOf(error)}` })
    }
  }
  const unreached = new Set(names.slice(MAX_FILES))
  for (const name of brokenIn([subtask])) {
    const text = `${flatten(name)} did not parse, and was removed, not repaired.`
    if (!results.get(name) && !unreached.has(name)) results.set(name, { kind: 'skipped', text })
  }
  return findingsOf(results, Math.max(0, names.length - MAX_FILES))
}

function brokenIn(subtasks: Subtask[]): string[] {
  return [...new Set(earlierChecks(subtasks, 'syntax', false).flatMap(({ broken }) => broken ?? []))]
}

function findingsOf(results: Map<string, Result | undefined>, leftOver: number): SyntaxFindings {
  const textsOf = (kind: Result['kind']): string[] =>
    [...results.values()].flatMap((result) => (result?.kind === kind ? result.text : []))
  const [parsed, broken] = [textsOf('parsed'), textsOf('broken')]
  const [skips, doubts] = [listed(textsOf('skipped')), listed(textsOf('unsure'))]
  if (leftOver > 0)
    skips.push(`Past the first ${counted(MAX_FILES, 'file')}, ${leftOver} more went unchecked.`)
  if (parsed.length + broken.length === 0) return { checks: [], skips, doubts }
  const verdict =
    broken.length === 0
      ? { passed: true, detail: `These parse: ${listed(parsed).join(', ')}.` }
      : {
          passed: false,
          detail: listed(broken).join('\n'),
          broken: [...results].flatMap(([name, result]) => (result?.kind === 'broken' ? name : [])),
        }
  return { checks: [{ kind: 'syntax', confidence: 1, ...verdict }], skips, doubts }
}

function listed(texts: string[]): string[] {
  const more = texts.length - MAX_LISTED
  return more > 0 ? [...texts.slice(0, MAX_LISTED), `and ${counted(more, 'more file')}`] : texts
}

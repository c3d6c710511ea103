import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import { z } from 'zod'
import { LoomError, messageOf } from '../../errors'
import { cutLine, toLf } from '../../workspace/lines'

const TIME_LIMIT_MS = 5000
const LEADING_FLAGS = /^(?:\(\?[a-zA-Z]+\))*/

/** A character class, a comment, Python's group syntax, flags, an escape, `{,n}`, or any one character. */
const TOKEN =
  /\[\^?\]?(?:\\.|[^\]\\])*\]?|\(\?#[^)]*\)?|\(\?P=\w+\)|\(\?P<|\(\?[a-zA-Z-]+[:)]|\\.|\{,\d+\}|./gsu

const FROM_PYTHON: Record<string, string> = {
  '(?P<': '(?<',
  '\\A': '(?<![^])',
  '\\Z': '(?![^])',
  '\\z': '(?![^])',
}

/** The limit is kept inside the thread, so that its start on a busy computer does not count. */
const SEARCH = `
const { parentPort, workerData: { pattern, text, timeout } } = require('node:worker_threads')
try {
  const match = require('node:vm').runInNewContext('pattern.exec(text)', { pattern, text }, { timeout })
  parentPort.postMessage(match && { index: match.index, found: match[0] })
} catch (error) {
  if (error.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT' && error.name !== 'RangeError') throw error
  parentPort.postMessage('too much')
}`

const Answer = z.union([z.null(), z.literal('too much'), z.object({ index: z.number(), found: z.string() })])

export interface Match {
  text: string
  /** Where it starts, from 1. */
  line: number
}

/** JavaScript's syntax, and what files from other tools use of Python's. Throws `bad_config` with the reason. */
export function compilePattern(source: string): RegExp {
  const lead = LEADING_FLAGS.exec(source)?.[0] ?? ''
  const letters = new Set(lead.replace(/[(?)]/g, ''))
  const unknown = [...letters].find((letter) => !'imsxua'.includes(letter))
  if (unknown) throw refusal(`there is no flag (?${unknown}). The flags are i, m, s and x`)
  const body = translated(source.slice(lead.length), letters)
  const flags = [...'ims'].filter((flag) => letters.has(flag)).join('')
  try {
    return new RegExp(body, `${flags}u`)
  } catch (strict) {
    // Unicode mode refuses a bare brace, which other tools take as text. Without it, \p{L} would be text too.
    if (/\\[pPu]\{/.test(body)) throw refusal(reasonOf(strict))
    try {
      return new RegExp(body, flags)
    } catch (error) {
      throw refusal(reasonOf(error))
    }
  }
}

/** Searches in a thread of its own. Line endings count as `\n`. Rejects with `bad_config` past the time limit. */
export async function firstMatch(
  source: string,
  text: string,
  signal: AbortSignal,
  limitMs = TIME_LIMIT_MS,
): Promise<Match | undefined> {
  signal.throwIfAborted()
  const workerData = { pattern: compilePattern(source), text: toLf(text), timeout: limitMs }
  const worker = new Worker(SEARCH, { eval: true, workerData, execArgv: [] })
  try {
    const answer = Answer.parse((await once(worker, 'message', { signal }))[0])
    if (answer === null) return undefined
    if (answer !== 'too much') return { text: answer.found, line: lineAt(workerData.text, answer.index) }
    throw new LoomError(
      'bad_config',
      `The pattern ${cutLine(source, 200)} was stopped at its time limit of ${limitMs / 1000} s. Simplify it: a repeat within a repeat, as in (a+)+, is the usual cause.`,
    )
  } catch (error) {
    signal.throwIfAborted()
    throw error
  } finally {
    await worker.terminate()
  }
}

function translated(source: string, flags: Set<string>): string {
  const tokens = source.match(TOKEN) ?? []
  return (flags.has('x') ? withoutLayout(tokens) : tokens)
    .map((token) => {
      if (token.startsWith('(?#') && token.endsWith(')')) return ''
      if (token.startsWith('(?P=')) return `\\k<${token.slice(4, -1)}>`
      if (/^\(\?[a-zA-Z-]+[:)]$/.test(token))
        throw refusal(`flags such as ${token} hold for the whole pattern. Put them first, as in (?i)draft`)
      if (token.startsWith('{,')) return `{0${token.slice(1)}`
      if (token === '$' && !flags.has('m')) return '(?=\\n?$)'
      return FROM_PYTHON[token] ?? plainEscapes(token.replace(/^(\[\^?)\](?=.)/s, '$1\\]'))
    })
    .join('')
}

/** Unicode mode refuses a backslash before a sign that needs none, such as \- or \#. */
function plainEscapes(token: string): string {
  return token.replace(/\\(.)/gs, (escape, sign: string) =>
    /[ !"#%&',\-:;<=>@_`~]/.test(sign) ? `\\x${sign.charCodeAt(0).toString(16)}` : escape,
  )
}

function withoutLayout(tokens: string[]): string[] {
  let inComment = false
  return tokens.filter((token) => {
    inComment = token === '#' || (inComment && !token.includes('\n'))
    return !inComment && token.trim() !== ''
  })
}

function lineAt(text: string, index: number): number {
  let line = 1
  for (let at = text.indexOf('\n'); at >= 0 && at < index; at = text.indexOf('\n', at + 1)) line++
  return line
}

function reasonOf(error: unknown): string {
  const reason = messageOf(error).split(': ').at(-1) ?? ''
  return `${reason.toLowerCase()}. To match a sign such as ( [ * or ? itself, put \\ before it`
}

function refusal(reason: string): LoomError {
  return new LoomError('bad_config', `Not a regular expression: ${reason}.`)
}

import type { Node } from '../code/language'
import { withTree } from '../code/parser'
import { type Fault, faultAt, faultOf } from './fault'
import { goFault } from './go'
import { scriptFault } from './javascript'
import { pythonFault } from './python'

const CLOSERS = new Map([
  ['(', ')'],
  ['[', ']'],
  ['{', '}'],
])
const CLOSING = new Set(CLOSERS.values())
/** Comments, strings, escapes and a stylesheet's bare addresses, or else one bracket. */
const BRACKETS = {
  cpp: /\/\*[^]*?(\*\/|$)|\/\/.*|R"(\w*)\([^]*?(\)\2"|$)|"(\\[^]|[^"\\\n])*"|'(\\\w+|\\?.)'|[()[\]{}]/g,
  css: /\/\*[^]*?(\*\/|$)|url\([^"'()\n]*\)|"(\\[^]|[^"\\\n])*"|'(\\[^]|[^'\\\n])*'|\\.|[()[\]{}]/g,
}

/** For faults that a grammar lets through. */
const LET_THROUGH: Record<string, (root: Node) => Fault | undefined> = {
  python: pythonFault,
  go: goFault,
}

/** A grammar also objects to what it does not know, so for some languages a second look decides. */
export async function codeFault(grammar: string, path: string, text: string): Promise<Fault | undefined> {
  if (['javascript', 'typescript', 'tsx'].includes(grammar)) return scriptFault(grammar, path, text)
  // Some grammars take a last line without an ending for an error.
  const fault = await withTree(grammar, text.endsWith('\n') ? text : `${text}\n`, (root) =>
    root.hasError ? firstError(root) : LET_THROUGH[grammar]?.(root),
  )
  if (!fault) return undefined
  const unsure = { ...fault, isUnsure: true }
  if (grammar === 'bash') return /^#!.*\b[zk]sh\b|^#compdef/.test(text) ? unsure : shellFault(text)
  // A browser skips whatever else it does not know.
  if (grammar === 'css') return bracketFault(text, BRACKETS.css)
  if (grammar !== 'cpp') return fault
  // Each branch of a conditional may open the same bracket.
  return (/^[ \t]*#[ \t]*el(se|if)/m.test(text) ? undefined : bracketFault(text, BRACKETS.cpp)) ?? unsure
}

function firstError(root: Node): Fault {
  let node = root
  for (
    let inner: Node | null | undefined = root;
    inner;
    inner = node.children.find((child) => child?.hasError)
  )
    node = inner
  return faultOf(node, node.isMissing ? `Expected "${node.type}"` : 'Syntax error, here or further on')
}

async function shellFault(text: string): Promise<Fault | undefined> {
  const [error] = (await import('unbash')).parse(text).errors ?? []
  return error && faultAt(text, error.pos, error.message)
}

function bracketFault(text: string, pattern: RegExp): Fault | undefined {
  const open: { closer: string; index: number }[] = []
  for (const { 0: token, index } of text.matchAll(pattern)) {
    const closer = CLOSERS.get(token)
    if (closer) open.push({ closer, index })
    else if (CLOSING.has(token) && open.pop()?.closer !== token)
      return faultAt(text, index, `This "${token}" matches no open bracket`)
  }
  const last = open.at(-1)
  return last && faultAt(text, last.index, 'This bracket is never closed')
}

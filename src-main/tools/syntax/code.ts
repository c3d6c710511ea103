import { children, descendants, type Node } from '../code/language'
import { withTree } from '../code/parser'
import { type Fault, faultAt, type Parsed } from './fault'
import { scriptFault } from './javascript'

const CLOSERS = new Map([
  ['(', ')'],
  ['[', ']'],
  ['{', '}'],
])
const CLOSING = new Set(CLOSERS.values())
/** Comments, strings, escapes and a stylesheet's bare addresses, or else one bracket. */
const BRACKETS: Record<string, RegExp> = {
  cpp: /\/\*[^]*?(\*\/|$)|\/\/.*|R"(\w*)\([^]*?(\)\2"|$)|"(\\[^]|[^"\\\n])*"|'(\\\w+|\\?.)'|[()[\]{}]/g,
  css: /\/\*[^]*?(\*\/|$)|url\([^"'()\n]*\)|"(\\[^]|[^"\\\n])*"|'(\\[^]|[^'\\\n])*'|\\.|[()[\]{}]/g,
}

/** A grammar also objects to what it does not know, so for some languages a second look decides. */
export async function parseCode(grammar: string, path: string, text: string): Promise<Parsed> {
  // Some grammars take a last line without an ending for an error.
  const fault = await withTree(grammar, text.endsWith('\n') ? text : `${text}\n`, (root) => {
    if (root.hasError) return firstError(root)
    return grammar === 'python' ? indentFault(root) : undefined
  })
  if (!fault) return 'fine'
  if (['javascript', 'typescript', 'tsx'].includes(grammar))
    return (await scriptFault(grammar, path, text)) ?? 'fine'
  if (grammar === 'bash') return /^#!.*\b[zk]sh\b|^#compdef/.test(text) ? 'unsure' : shellFault(text)
  const brackets = BRACKETS[grammar]
  // Each branch of a conditional may open the same bracket.
  if (brackets)
    return (/^\s*#\s*el(se|if)/m.test(text) ? undefined : bracketFault(text, brackets)) ?? 'unsure'
  return fault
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

/** The grammar lets these pass. */
function indentFault(root: Node): Fault | undefined {
  for (const block of [root, ...descendants(root, 'block')]) {
    const statements = children(block).filter(({ type }) => !['comment', 'line_continuation'].includes(type))
    const [first] = statements
    if (!first && block !== root) return faultOf(block, 'Expected an indented block')
    const stray = statements.find(
      ({ startPosition: { row, column } }, index) =>
        row > (statements[index - 1]?.endPosition.row ?? row) && column !== first?.startPosition.column,
    )
    if (stray) return faultOf(stray, 'The indentation does not match the lines above')
  }
  return undefined
}

async function shellFault(text: string): Promise<Parsed> {
  const [error] = (await import('unbash')).parse(text).errors ?? []
  return error ? faultAt(text, error.pos, error.message) : 'fine'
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

function faultOf({ startPosition: { row, column } }: Node, message: string): Fault {
  return { line: row + 1, column: column + 1, message }
}

import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser'
import { isMapping } from '../../parse-json'
import { sentence } from '../yaml-source'
import { SPELLINGS } from './fields'
import { readServers, type Servers } from './servers'

/** Where Claude, Cursor, Cline, VS Code and opencode keep their servers. */
const WRAPPERS = [['mcpServers'], ['mcp_servers'], ['servers'], ['mcp', 'servers'], ['mcp']]
const MAX_DEPTH = 50

/**
 * Takes comments and trailing commas. `file` names the text in messages. `nameOf` is for text that may be one server
 * with no name. Throws an Error that says why the whole cannot be read.
 */
export function readJsonServers(written: string, file: string, nameOf?: (data: unknown) => string): Servers {
  const text = withoutFences(written)
  const lineAt = (offset: number): number => text.slice(0, offset).split('\n').length
  const refusal = (offset: number, message: string): Error =>
    new Error(sentence(file, { line: lineAt(offset), key: '', message }))
  const errors: ParseError[] = []
  if ((text.match(/[[{]/g)?.length ?? 0) > 3000)
    throw refusal(0, 'It has too many brackets for a list of servers')
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
  const [error] = errors
  if (error) throw refusal(error.offset, `This is not JSON: ${wordsFor(error)}`)
  if (!root) return { servers: [], warnings: [] }
  if (root.type !== 'object') throw refusal(root.offset, 'Expected { "mcpServers": { … } }')

  const valueOf = (node: Node, depth = 0): unknown => {
    if (depth > MAX_DEPTH) throw refusal(node.offset, 'This is nested too deeply')
    const children = node.children ?? []
    if (node.type === 'array') return children.map((child) => valueOf(child, depth + 1))
    if (node.type === 'object')
      return Object.fromEntries(
        children.map((pair) => pair.children?.map((part) => valueOf(part, depth + 1)) ?? []),
      )
    // As it was written, so that the version 1.10 keeps its zero.
    if (node.type === 'number' || node.type === 'boolean')
      return text.slice(node.offset, node.offset + node.length)
    return node.value
  }
  const isServer = (node: Node): boolean =>
    [...SPELLINGS.command, ...SPELLINGS.url].some((key) =>
      ['string', 'array'].includes(find(node, [key])?.type ?? ''),
    )

  const section = WRAPPERS.map((path) => find(root, path)).find((node) => node && !isServer(node)) ?? root
  const data = valueOf(section)
  const isAlone = section === root && isServer(root)
  if (isAlone && !nameOf)
    throw refusal(root.offset, 'Give the server a name: { "mcpServers": { "NAME": { … } } }')
  const named = isAlone && nameOf ? { [nameOf(data)]: data } : section === root ? onlyMappings(data) : data
  return readServers(named, (path, message) => {
    const at = find(section, isAlone ? path.slice(1) : path) ?? find(section, path.slice(0, 1)) ?? section
    return sentence(file, { line: lineAt(at.offset), key: path.join('.'), message })
  })
}

/** Text from a README may bring its Markdown along. Each line keeps its number. */
export function withoutFences(text: string): string {
  return text.replace(/^[ \t]*```.*$/gm, '')
}

/** Beside servers with no wrapper may stand `$schema` or `inputs`. */
function onlyMappings(data: unknown): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(isMapping(data) ? data : {}).filter(([, value]) => isMapping(value)),
  )
}

/** Of a key that appears twice, the last counts, as in the data. */
function find(node: Node | undefined, [key, ...rest]: string[]): Node | undefined {
  if (key === undefined || !node) return node
  const pairs = node.type === 'object' ? node.children : []
  return find(pairs?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1], rest)
}

function wordsFor({ error }: ParseError): string {
  const code = printParseErrorCode(error)
  if (code === 'InvalidEscapeCharacter') return 'write each backslash twice, as in "C:\\\\Users"'
  if (code === 'InvalidSymbol') return 'expected a name or a text in straight double quotes'
  return code.replace(/\B[A-Z]/g, ' $&').toLowerCase()
}

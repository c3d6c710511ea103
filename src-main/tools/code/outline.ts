import { cutLine, flatten, toLf } from '../../workspace/lines'
import { decodeText } from '../../workspace/text'
import { refusal } from '../refusal'
import { children, type Declared, descendants, field, type Language, type Node } from './language'
import { languageOf, LANGUAGES } from './languages'
import { withTree } from './parser'
import { lastLineOf, oneLine, signatureOf, startOf } from './signature'

const MAX_NAME = 120
const MAX_ERRORS = 5
const HAS_METHODS = /^(class|struct|interface|trait|impl)$/

export interface OutlineSymbol {
  kind: string
  name: string
  signature: string
  line: number
  lastLine: number
  depth: number
}

export interface Outline {
  language: string
  lines: number
  symbols: OutlineSymbol[]
  imports: { line: number; statement: string; modules: string[] }[]
  /** Undefined where the language has no such thing. */
  exports: string[] | undefined
  /** The first lines that the grammar could not make sense of. */
  errors: number[]
}

export async function outline(path: string, bytes: Uint8Array): Promise<Outline> {
  const decoded = await decodeText(Buffer.from(bytes))
  const text = toLf(decoded?.text ?? '')
  const language = languageOf(path, text)
  if (!language) {
    const known = LANGUAGES.map(({ name }) => name).join(', ')
    throw refusal(
      `${path} is not in a language that analyze_code knows: ${known}. Use read_file or ripgrep_search.`,
    )
  }
  if (!decoded) throw refusal(`${path} is a binary file, not ${language.name} code.`)

  // Some grammars take a last line without an ending for an error.
  const whole = text === '' || text.endsWith('\n') ? text : `${text}\n`
  return withTree(language.grammar, whole, (root) => {
    const found = symbolsOf(root, language, whole)
    const exported = language.exports?.(root, found)
    return {
      language: language.name,
      lines: whole.split('\n').length - 1,
      symbols: found.map(({ node, kind, name, signature, within }) => ({
        kind,
        name: shortName(name),
        signature,
        line: startOf(node).startPosition.row + 1,
        lastLine: lastLineOf(node),
        depth: within.length,
      })),
      imports: importsOf(root, language),
      exports: exported && [...new Set(exported.map(shortName))],
      errors: errorLines(root),
    }
  })
}

function shortName(name: string): string {
  return cutLine(flatten(name), MAX_NAME)
}

/** The nodes come in the order of the text, so their ranges tell how they nest. */
function symbolsOf(root: Node, language: Language, text: string): (Declared & { signature: string })[] {
  const found: (Declared & { signature: string })[] = []
  const open: { kind: string; end: number }[] = []
  let scopeEnd = 0
  for (const node of descendants(root, ...new Set([...Object.keys(language.symbols), ...language.scopes]))) {
    const local = node.startIndex < scopeEnd
    if (!local && language.scopes.includes(node.type)) scopeEnd = node.endIndex
    const rule = node.isNamed ? language.symbols[node.type] : undefined
    const declaration = typeof rule === 'string' ? { kind: rule } : rule?.(node)
    const name = declaration && (declaration.name ?? field(node, 'name')?.text)
    if (!declaration || !name || (local && declaration.data)) continue

    while ((open.at(-1)?.end ?? Infinity) <= node.startIndex) open.pop()
    const within = open.map(({ kind }) => kind)
    const kind =
      declaration.kind === 'function' && HAS_METHODS.test(within.at(-1) ?? '') ? 'method' : declaration.kind
    found.push({ node, kind, name, within, local, signature: signatureOf(node, declaration, text) })
    open.push({ kind, end: node.endIndex })
  }
  return found
}

function importsOf(root: Node, { imports }: Language): Outline['imports'] {
  return descendants(root, ...Object.keys(imports)).flatMap((node) => {
    const modules = (imports[node.type]?.(node) ?? []).flatMap((module) => (module ? shortName(module) : []))
    const [first] = modules
    if (first === undefined) return []
    const statement = oneLine(node.text)
    // A long list of names would push the module's own off the line.
    const shown =
      statement.endsWith('…') && !statement.includes(first.slice(0, 20)) ? `${statement} ${first}` : statement
    return { line: node.startPosition.row + 1, statement: shown, modules }
  })
}

function errorLines(root: Node): number[] {
  const lines = new Set<number>()
  const pending = root.hasError ? [root] : []
  for (let node = pending.pop(); node && lines.size < MAX_ERRORS; node = pending.pop()) {
    const faulty = children(node).filter(({ hasError }) => hasError)
    const missing = node.children.find((child) => child?.isMissing)
    if (faulty.length === 0) lines.add((missing ?? node).startPosition.row + 1)
    pending.push(...faulty.slice(0, MAX_ERRORS).reverse())
  }
  return [...lines]
}

import type { Node } from '@vscode/tree-sitter-wasm'

export type { Node }

export interface Declaration {
  kind: string
  /** By default, the node's own. */
  name?: string
  /** Where the signature ends. By default, the node's own body. */
  body?: Node | null
  /** A keyword that stands outside the node, such as `const`. */
  keyword?: string
  /** Where the start of its text would say little. */
  signature?: string
  /** Left out inside a function. */
  data?: boolean
}

export interface Declared {
  node: Node
  kind: string
  name: string
  /** The kinds of the symbols around it, the outermost first. */
  within: string[]
  /** Inside a function. */
  local: boolean
}

/** The tables are by node type, as the grammar names them. */
export interface Language {
  name: string
  /** Its file is tree-sitter-<grammar>.wasm. */
  grammar: string
  /** Extensions with their dot, and whole file names. */
  files: string[]
  /** Matches a first line that starts with #!. */
  interpreter?: RegExp
  symbols: Record<string, string | ((node: Node) => Declaration | undefined)>
  /** Nodes whose variables are local. */
  scopes: string[]
  /** Each gives the modules that its node brings in, if any. */
  imports: Record<string, (node: Node) => (string | undefined)[]>
  exports?(root: Node, symbols: Declared[]): string[]
}

export function field(node: Node | null | undefined, name: string): Node | undefined {
  return node?.childForFieldName(name) ?? undefined
}

export function fields(node: Node, name: string): Node[] {
  return node.childrenForFieldName(name).filter((child): child is Node => child?.isNamed === true)
}

/** Its named children, or those of these types. */
export function children(node: Node | null | undefined, ...types: string[]): Node[] {
  return (node?.namedChildren ?? []).filter(
    (child): child is Node => child !== null && (types.length === 0 || types.includes(child.type)),
  )
}

export function descendants(node: Node | undefined, ...types: string[]): Node[] {
  return (node?.descendantsOfType(types) ?? []).filter((child) => child !== null)
}

export function unquoted(node: Node | null | undefined): string | undefined {
  return node?.text.replace(/^["'`<]|["'`>]$/g, '')
}

export function namesOf(nodes: (Node | undefined)[]): string {
  return nodes.flatMap((node) => node?.text ?? []).join(', ')
}

/** The rule for a variable, constant or field. */
export function data(kind: string, nameOf?: (node: Node) => string | undefined): (node: Node) => Declaration {
  return (node) => ({ kind, name: nameOf?.(node), data: true })
}

export function topLevel(symbols: Declared[]): Declared[] {
  return symbols.filter(({ within, local }) => within.length === 0 && !local)
}

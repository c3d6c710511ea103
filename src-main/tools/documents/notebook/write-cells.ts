import { randomBytes } from 'node:crypto'
import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser'
import { toLf } from '../../../workspace/lines'
import type { Cell, Notebook } from './format'
import { JsonStyle, removeChild, replaceNode } from './json-edits'

const CELL_DEPTH = 2
const FIRST_MINOR_WITH_IDS = 5
const KERNEL = { display_name: 'Python 3', language: 'python', name: 'python3' }

export const NEW_NOTEBOOK = `${JSON.stringify({ cells: [], metadata: { kernelspec: KERNEL }, nbformat: 4, nbformat_minor: 5 }, null, 1)}\n`

export function insertCell(
  text: string,
  notebook: Notebook,
  index: number,
  type: string,
  source: string,
): string {
  const isCode = type === 'code'
  const cell = {
    cell_type: type,
    execution_count: isCode ? null : undefined,
    id: notebook.nbformat_minor >= FIRST_MINOR_WITH_IDS ? randomBytes(4).toString('hex') : undefined,
    metadata: {},
    outputs: isCode ? [] : undefined,
    source: asLines(source),
  }
  const style = new JsonStyle(text)
  return style.insert(text, cellsIn(text), index, style.value(cell, CELL_DEPTH), CELL_DEPTH)
}

export function deleteCell(text: string, index: number): string {
  return removeChild(text, cellsIn(text), index)
}

/** The cell keeps its id and metadata. The outputs of its old source go. */
export function replaceCell(text: string, old: Cell, index: number, type: string, source: string): string {
  const node = required(cellsIn(text).children?.[index])
  const whole = findNodeAtLocation(node, ['source'])?.type === 'string'
  // The format forbids each type of cell the properties of the other.
  const properties = {
    ...(type === 'code'
      ? { attachments: undefined, execution_count: null, outputs: [] }
      : { execution_count: undefined, outputs: undefined }),
    cell_type: type,
    ...(toLf(source) !== toLf(old.source) && { source: whole ? toLf(source) : asLines(source) }),
  }
  const style = new JsonStyle(text)
  let cell = text.slice(node.offset, node.offset + node.length)
  for (const [name, value] of Object.entries(properties)) cell = withProperty(cell, name, value, style)
  return replaceNode(text, node, cell)
}

/** Undefined removes the property. A new one goes where Jupyter, which sorts them, would have it. */
function withProperty(cell: string, name: string, value: unknown, style: JsonStyle): string {
  const root = required(parseTree(cell))
  const names = (root.children ?? []).map(({ children }) => String(children?.[0]?.value))
  const present = findNodeAtLocation(root, [name])
  if (value === undefined) return present ? removeChild(cell, root, names.indexOf(name)) : cell
  if (present) return replaceNode(cell, present, style.value(value, CELL_DEPTH + 1))
  const index = names.findLastIndex((other) => other < name) + 1
  return style.insert(cell, root, index, style.property(name, value, CELL_DEPTH + 1), CELL_DEPTH + 1)
}

function cellsIn(text: string): Node {
  return required(findNodeAtLocation(required(parseTree(text)), ['cells']))
}

function asLines(source: string): string[] {
  return toLf(source).match(/[^\n]*\n|[^\n]+/g) ?? []
}

function required(node: Node | undefined): Node {
  if (!node) throw new Error('The notebook was parsed before, yet lacks a part now')
  return node
}

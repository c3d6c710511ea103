import type { Node } from '../code/language'
import { withTree } from '../code/parser'
import type { Fault } from './fault'

export function codeFault(grammar: string, text: string): Promise<Fault | undefined> {
  // Some grammars take a last line without an ending for an error.
  return withTree(grammar, `${text}\n`, (root) => (root.hasError ? firstFault(root) : undefined))
}

function firstFault(root: Node): Fault {
  let node = root
  for (
    let inner: Node | null | undefined = root;
    inner;
    inner = node.children.find((child) => child?.hasError)
  )
    node = inner
  const { row, column } = node.startPosition
  return {
    line: row + 1,
    column: column + 1,
    message: node.isMissing ? `${node.type} expected` : 'syntax error',
  }
}

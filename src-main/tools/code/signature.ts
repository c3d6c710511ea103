import { cutLine, flatten } from '../../workspace/lines'
import { type Declaration, field, type Node } from './language'

const MAX_SIGNATURE = 240
const COMMENTS = ['comment', 'line_comment', 'block_comment']
const PRELUDE = new Set([...COMMENTS, 'decorator', 'annotation', 'marker_annotation', 'attribute_list'])

/** Where the declaration itself starts, past its decorators and annotations. */
export function startOf(node: Node): Node {
  for (let child = node.firstChild; child; child = child.nextSibling) {
    const start =
      child.type === 'modifiers' ? child.children.find((word) => !PRELUDE.has(word?.type ?? '')) : child
    if (start && !PRELUDE.has(start.type)) return start
  }
  return node
}

/** From 1. Some nodes take their line's ending along. */
export function lastLineOf({ startPosition, endPosition }: Node): number {
  return endPosition.column === 0 && endPosition.row > startPosition.row
    ? endPosition.row
    : endPosition.row + 1
}

/** The declaration up to its body, on one line. Without a body, a value shows only its first line. */
export function signatureOf(node: Node, declaration: Declaration, text: string): string {
  if (declaration.signature) return oneLine(declaration.signature)
  const body = declaration.body === undefined ? field(node, 'body') : declaration.body
  const start = startOf(node)
  const [endIndex, endPosition] = body
    ? [body.startIndex, body.startPosition]
    : [node.endIndex, node.endPosition]
  let head = ''
  let at = start.startIndex
  for (const comment of node.descendantsOfType(COMMENTS, start.startPosition, endPosition)) {
    if (!comment || comment.startIndex < at || comment.startIndex >= endIndex) continue
    head += text.slice(at, comment.startIndex)
    at = comment.endIndex
  }
  head = (head + text.slice(at, endIndex)).slice(0, 10 * MAX_SIGNATURE).trimEnd()
  if (!body && !/^(function|method)$/.test(declaration.kind)) head = head.replace(/\n.*/s, ' …')
  return oneLine(`${declaration.keyword ?? ''} ${head}`)
}

export function oneLine(code: string): string {
  const line = flatten(code)
    .replace(/([([]) /g, '$1')
    .replace(/,? ([)\]])/g, '$1')
    .replace(/ ?(=>|[:;,])$/, '')
  return cutLine(line, MAX_SIGNATURE)
}

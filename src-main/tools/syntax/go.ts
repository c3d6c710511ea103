import { children, type Node } from '../code/language'
import { type Fault, faultOf } from './fault'

const DECLARATION = /^(import|const|var|type|function|method)_declaration$/

/** The grammar takes any snippet for a file. */
export function goFault(root: Node): Fault | undefined {
  const [first = root, ...rest] = children(root).filter(({ type }) => type !== 'comment')
  if (first.type !== 'package_clause') return faultOf(first, 'Expected "package"')
  const stray = rest.find(({ type }) => !DECLARATION.test(type))
  return stray && faultOf(stray, 'A statement is outside any function')
}

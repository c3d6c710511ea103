import { children, descendants, type Node } from '../code/language'
import { type Fault, faultOf } from './fault'

const MISALIGNED = 'The indentation does not match the lines above'
const CLAUSES = ['elif_clause', 'else_clause', 'except_clause', 'except_group_clause', 'finally_clause']

/** What Python refuses, and the grammar lets pass. */
export function pythonFault(root: Node): Fault | undefined {
  for (const block of [root, ...descendants(root, 'block', 'decorated_definition')]) {
    const statements = children(block).filter(({ type }) => !['comment', 'line_continuation'].includes(type))
    const [first] = statements
    if (!first && block !== root) return faultOf(block, 'Expected an indented block')
    const indent = block === root ? 0 : first?.startPosition.column
    const stray = statements.find(
      ({ startPosition: { row, column } }, index) =>
        row > (statements[index - 1]?.endPosition.row ?? -1) && column !== indent,
    )
    if (stray) return faultOf(stray, MISALIGNED)
  }
  const clause = descendants(root, ...CLAUSES).find(
    ({ startPosition, parent }) => startPosition.column !== parent?.startPosition.column,
  )
  if (clause) return faultOf(clause, MISALIGNED)
  const print = descendants(root, 'print_statement').find((each) => children(each, 'chevron').length === 0)
  if (print) return faultOf(print, 'In Python 3, print needs brackets')
  const open = descendants(root, 'try_statement').find((each) => children(each, ...CLAUSES).length === 0)
  return open && faultOf(open, 'Expected "except" or "finally" after this block')
}

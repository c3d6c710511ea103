import type { Node } from '../code/language'

/** Lines and columns count from 1. */
export interface Fault {
  line: number
  column: number
  /** It may quote the file. */
  message: string
  /** The parser objects, but that says little here, as with a template or a macro. */
  isUnsure?: boolean
}

export function faultAt(text: string, offset: number, message: string): Fault {
  const before = text.slice(0, offset)
  return { line: before.split('\n').length, column: before.length - before.lastIndexOf('\n'), message }
}

export function faultOf({ startPosition: { row, column } }: Node, message: string): Fault {
  return { line: row + 1, column: column + 1, message }
}

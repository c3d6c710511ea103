/** Lines and columns count from 1. */
export interface Fault {
  line: number
  column: number
  /** It may quote the file. */
  message: string
}

export interface Reading {
  /** Such as `JSON` or `Python`. */
  format: string
  /** The first, since the rest mostly follow from it. */
  fault?: Fault
}

export function faultAt(text: string, offset: number, message: string): Fault {
  const before = text.slice(0, offset)
  return { line: before.split('\n').length, column: before.length - before.lastIndexOf('\n'), message }
}

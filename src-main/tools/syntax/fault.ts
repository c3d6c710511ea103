/** Lines and columns count from 1. */
export interface Fault {
  line: number
  column: number
  /** It may quote the file. */
  message: string
}

/** `unsure`: the parser objects, but that says little here, as with a template or a macro. */
export type Parsed = Fault | 'fine' | 'unsure'

export function faultAt(text: string, offset: number, message: string): Fault {
  const before = text.slice(0, offset)
  return { line: before.split('\n').length, column: before.length - before.lastIndexOf('\n'), message }
}

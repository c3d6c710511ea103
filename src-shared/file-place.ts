export interface FilePlace {
  path: string
  line?: number
  /** The last line of a range. */
  endLine?: number
}

/** `:6`, `:6:2`, `:6-9`, `#L6`, `#L6-L9`, `#L6C2-L9C4`, and a compiler's `(6,2)`. */
const LINES =
  /(?::L?(\d{1,9})(?::\d+)?(?:[-–]L?(\d{1,9})(?::\d+)?)?|#L(\d{1,9})(?:C\d+)?(?:-L?(\d{1,9})(?:C\d+)?)?|\((\d{1,9}),\s?\d+\))$/

/** Splits `path:line` as people, models and compilers write it. */
export function parsePlace(text: string): FilePlace {
  const match = LINES.exec(text)
  if (!match) return { path: text }
  const line = Math.max(1, Number(match[1] ?? match[3] ?? match[5]))
  const endLine = Number(match[2] ?? match[4])
  return { path: text.slice(0, match.index), line, ...(endLine > line && { endLine }) }
}

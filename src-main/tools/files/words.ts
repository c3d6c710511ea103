/** Lines as the model sees them in a file. */
export function numbered(lines: string[], first: number): string[] {
  return lines.map((line, index) => `${first + index}\t${line}`)
}

/** Remarks are in brackets, to set them apart from what a file holds. */
export function withNotes(lines: string[], notes: (string | false | undefined)[]): string {
  return [...lines, ...notes.flatMap((note) => (note ? [`[${note}]`] : []))].join('\n')
}

/** A Markdown table, whose header is as wide as its widest row. */
export function tableLines([head, ...body]: string[][]): string[] {
  if (!head) return []
  const width = body.reduce((most, { length }) => Math.max(most, length), head.length)
  const names = Array.from({ length: width }, (_, column) => head[column] ?? '')
  return [names, names.map(() => '---'), ...body].map(
    (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`,
  )
}

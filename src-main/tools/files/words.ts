/** Lines as the model sees them in a file. */
export function numbered(lines: string[], first: number): string[] {
  return lines.map((line, index) => `${first + index}\t${line}`)
}

/** Remarks are in brackets, to set them apart from what a file holds. */
export function withNotes(lines: string[], notes: (string | false | undefined)[]): string {
  return [...lines, ...notes.flatMap((note) => (note ? [`[${note}]`] : []))].join('\n')
}

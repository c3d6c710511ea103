import { counted } from '@shared/words'

export function sizeInWords(bytes: number): string {
  if (bytes < 1024) return counted(bytes, 'byte')
  const power = Math.min(Math.floor(Math.log2(bytes) / 10), 3)
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${'KMG'.charAt(power - 1)}B`
}

/** Lines as the model sees them in a file. */
export function numbered(lines: string[], first: number): string[] {
  return lines.map((line, index) => `${first + index}\t${line}`)
}

/** Remarks are in brackets, to set them apart from what a file holds. */
export function withNotes(lines: string[], notes: (string | false | undefined)[]): string {
  return [...lines, ...notes.flatMap((note) => (note ? [`[${note}]`] : []))].join('\n')
}

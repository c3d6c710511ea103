import type { TextDiff } from './changes'

/** Where the first change is in the new text. */
export function firstChangedLine({ hunks: [hunk] }: Pick<TextDiff, 'hunks'>): number | undefined {
  return (
    hunk &&
    hunk.new_start +
      Math.max(
        0,
        hunk.lines.findIndex((line) => !line.startsWith(' ')),
      )
  )
}

import type { TextDiff } from '@shared/changes'
import type { LeftOut } from '@shared/hunks'
import { counted } from '@shared/words'
import { diffText } from '../../workspace/diff'

const MAX_SHOWN_AMENDMENT = 20_000

interface Amendment {
  proposed: string
  /** The proposal with what the user typed into it. */
  typed: string
  leftOut: LeftOut[]
  /** What was written. */
  diff: TextDiff
}

/** Tells the model how the file differs from its proposal. With `partial`, that did not fit. */
export async function describeAmendment(
  { proposed, typed, leftOut, diff }: Amendment,
  room: number,
): Promise<{ text: string; partial: boolean }> {
  const fits = (text: string): boolean => text.length <= Math.min(MAX_SHOWN_AMENDMENT, room)
  const byHand = typed === proposed ? undefined : await diffText(proposed, typed)
  const rejection = `Applied only in part: the user rejected ${counted(leftOut.length, 'hunk')}.`
  const differences = [
    leftOut.length > 0 &&
      `${rejection} Do not propose that again unless they ask. Rejected, so the "-" lines are still in the file ` +
        `and the "+" lines are not:\n${leftOut.map(patchOfLeftOut).join('\n')}`,
    byHand && `The user changed your proposal before approving it. Keep their changes:\n${patchOf(byHand)}`,
  ]
    .filter(Boolean)
    .join('\n')

  if (byHand?.truncated || !fits(differences)) {
    const what = leftOut.length > 0 ? rejection : 'The user changed your proposal a lot before approving it.'
    return { text: `${what} Read the file to see their version.`, partial: true }
  }
  if (leftOut.length === 0) return { text: differences, partial: false }
  const whole = `${differences}\nApplied:\n${patchOf(diff)}`
  return {
    text: !diff.truncated && fits(whole) ? whole : `${differences}\nAll else was applied.`,
    partial: false,
  }
}

function patchOf({ hunks }: TextDiff): string {
  return hunks.flatMap((hunk) => [`@@ line ${hunk.new_start} @@`, ...hunk.lines]).join('\n')
}

function patchOfLeftOut({ line, kept, dropped }: LeftOut): string {
  const marked = (sign: string, lines: string[]): string => (lines.length > 0 ? sign + lines.join(sign) : '')
  return `@@ line ${line} @@${marked('\n-', kept)}${marked('\n+', dropped)}`
}

const CONTEXT_CHARS = 40

/**
 * Which of the matches in a drawn row is the one that was counted. A card draws more than its words, such as
 * numbers and labels, so where the counts differ, the text around the match decides.
 */
export function drawnMatch(
  drawn: RegExpExecArray[],
  counted: RegExpExecArray[],
  nth: number,
): RegExpExecArray | undefined {
  const sought = counted[nth]
  if (drawn.length === counted.length || !sought) return drawn[nth] ?? drawn.at(-1)
  const [before, after] = contextOf(sought)
  let best: { match?: RegExpExecArray; score: number } = { score: -Infinity }
  for (const [at, match] of drawn.entries()) {
    const context = contextOf(match)
    const closeness = 1 / (2 + Math.abs(at - nth))
    const score = sharedLength(before, context[0]) + sharedLength(after, context[1]) + closeness
    if (score > best.score) best = { match, score }
  }
  return best.match
}

/** Both read away from the match, without blanks. */
function contextOf({ input, index, 0: words }: RegExpExecArray): [string[], string[]] {
  const end = index + words.length
  const visible = (text: string): string[] => text.match(/\S/g) ?? []
  return [
    visible(input.slice(Math.max(0, index - CONTEXT_CHARS), index)).reverse(),
    visible(input.slice(end, end + CONTEXT_CHARS)),
  ]
}

function sharedLength(a: string[], b: string[]): number {
  const differing = a.findIndex((character, at) => character !== b[at])
  return differing < 0 ? a.length : differing
}

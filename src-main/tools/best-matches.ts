/** Those that hold any of the words, the best first. A word in the name counts double. */
export function bestMatches<Each extends { name: string; description: string }>(
  text: string,
  all: readonly Each[],
): Each[] {
  const words = [...new Set(text.toLowerCase().match(/[\p{L}\p{N}]{3,}|[\p{sc=Han}]+/gu))]
  const hits = (within: string): number => words.filter((word) => within.toLowerCase().includes(word)).length
  return all
    .map((each) => ({ each, score: 2 * hits(each.name) + hits(each.description) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ each }) => each)
}

/** Those that hold any of the words, the best first. A rare word counts for more, and one in the name double. */
export function bestMatches<Each extends { name: string; description: string }>(
  text: string,
  all: readonly Each[],
): Each[] {
  const scored = all.map((each) => ({ each, score: 0 }))
  for (const word of new Set(text.toLowerCase().match(/[\p{L}\p{N}]{3,}|\p{sc=Han}+/gu))) {
    const has = (within: string): number => Number(within.toLowerCase().includes(word))
    const hits = all.map(({ name, description }) => 2 * has(name) + has(description))
    const weight = Math.log(1 + all.length / Math.max(1, hits.filter(Boolean).length))
    for (const [index, entry] of scored.entries()) entry.score += weight * (hits[index] ?? 0)
  }
  return scored
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ each }) => each)
}

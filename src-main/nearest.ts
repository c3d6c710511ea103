import { diffChars } from 'diff'

/** The known name that a mistyped one most likely means. */
export function nearestName(given: string, known: readonly string[]): string | undefined {
  const typed = given.toLowerCase().slice(0, 40)
  // A longer name cannot be alike enough, and the comparison takes the square of its length.
  const near = known.filter(({ length }) => length <= 3 * typed.length)
  const scored = near.map((name) => {
    const shared = diffChars(typed, name).filter(({ added, removed }) => !added && !removed)
    return { name, likeness: (2 * shared.map(({ value }) => value).join('').length) / (typed + name).length }
  })
  return scored.filter(({ likeness }) => likeness >= 0.5).sort((a, b) => b.likeness - a.likeness)[0]?.name
}

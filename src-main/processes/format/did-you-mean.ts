import { nearestName } from '../../nearest'

/** A sentence to append, or nothing. */
export function didYouMean(given: string, known: readonly string[]): string {
  const nearest = nearestName(given, known)
  return nearest ? ` Did you mean ${nearest}?` : ''
}

import { prepare, single } from 'fuzzysort'
import type { FoundPath } from '@shared/files'
import { Pacer } from '../../workspace/pacer'
import type { Listing, Listings } from './listings'

const MAX_FOUND = 50
/** After a longer pause, the same letters are a new search. */
const TYPING_PAUSE_MS = 3000
/** Letters in a file's own name count for more than those in its folders. */
const PATH_WEIGHT = 0.85
const NOT_ASCII = /[^\0-\x7f]/

interface Scored extends FoundPath {
  score: number
}

type Match = Pick<Scored, 'score' | 'matched'>

/** Each new search lists the workspace anew. Only the keys that follow may go by that listing. */
export class Finder {
  private last = { workspace: '', query: '', at: -Infinity }
  private readonly listings: Listings

  constructor(listings: Listings) {
    this.listings = listings
  }

  async find(workspace: string, query: string, type?: FoundPath['type']): Promise<FoundPath[]> {
    const { last } = this
    this.last = { workspace, query, at: performance.now() }
    const isTypingOn =
      last.workspace === workspace &&
      this.last.at - last.at < TYPING_PAUSE_MS &&
      query !== last.query &&
      (query.startsWith(last.query) || last.query.startsWith(query))
    return bestOf(await this.listings.of(workspace, { mayBeOld: isTypingOn }), query, type)
  }
}

export async function bestOf(
  listing: Listing,
  typed: string,
  only?: FoundPath['type'],
): Promise<FoundPath[]> {
  const query = typed.trim().replaceAll('\\', '/').replace(/^\.\//, '').normalize()
  const words = folded(query).split(/\s+/)
  const best: Scored[] = []
  const pacer = new Pacer()
  for (const type of only ? [only] : (['folder', 'file'] as const)) {
    for (const [index, path] of listing[`${type}s`].entries()) {
      if (index % 64 === 0 && pacer.due) await pacer.rest()
      const match = matchInFolder(path, type, query) ?? matchOf(path, query, words)
      if (match) keep(best, { path, type, ...match })
    }
  }
  return best.map(({ score, ...found }) => found)
}

/** A query that is empty, or a folder with its slash, asks what is in there: the nearest first, above any other match. */
function matchInFolder(path: string, type: FoundPath['type'], query: string): Match | undefined {
  if (query !== '' && !(query.endsWith('/') && path.startsWith(query))) return undefined
  const distance = depthOf(path) + (type === 'folder' ? 0 : 0.5)
  return { score: 1 + 1 / (1 + distance), matched: Array.from({ length: query.length }, (_, at) => at) }
}

function matchOf(path: string, query: string, words: string[]): Match | undefined {
  if (!holdsAll(path, words)) return undefined
  const start = path.lastIndexOf('/') + 1
  const name = path.slice(start)
  // Given a string, the library would keep what it has prepared for good.
  const inName = holdsAll(name, words) ? single(query, prepare(name)) : null
  if (inName) return { score: inName.score, matched: inName.indexes.map((index) => start + index) }
  const inPath = single(query, prepare(path))
  return inPath ? { score: inPath.score * PATH_WEIGHT, matched: [...inPath.indexes] } : undefined
}

/** Rules out most paths at a fraction of the cost of scoring them. */
function holdsAll(text: string, words: string[]): boolean {
  const letters = folded(text)
  return words.every((word) => {
    let at = 0
    for (const letter of word) if ((at = letters.indexOf(letter, at) + 1) === 0) return false
    return true
  })
}

function folded(text: string): string {
  return (NOT_ASCII.test(text) ? text.normalize('NFD').replace(/\p{M}/gu, '') : text).toLowerCase()
}

function keep(best: Scored[], next: Scored): void {
  const place = best.findLastIndex((other) => compare(other, next) < 0) + 1
  if (place === MAX_FOUND) return
  best.splice(place, 0, next)
  best.length = Math.min(best.length, MAX_FOUND)
}

function compare(a: Scored, b: Scored): number {
  return b.score - a.score || depthOf(a.path) - depthOf(b.path) || (a.path < b.path ? -1 : 1)
}

function depthOf(path: string): number {
  let depth = 0
  for (let at = path.indexOf('/'); at !== -1; at = path.indexOf('/', at + 1)) depth++
  return depth
}

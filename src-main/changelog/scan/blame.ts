import type { Reach } from '../reach'
import { foldersAbove } from '../states'

/** A call that ran while a path changed. With no reach, it may have written anywhere. */
export interface Candidate {
  reach?: Reach
}

export interface Blame<Call> {
  /** Those that may have changed it. */
  possible: Call[]
  /** Those of them that say most of it. With more than one, nobody can tell whose change it is. */
  likely: Call[]
}

/** Which of the calls that ran at once changed a path. Both lists keep the order of `calls`, and neither is empty. */
export function blamer<Call extends Candidate>(calls: Call[]): (path: string, isNew: boolean) => Blame<Call> {
  const claims = calls.map((call) => ({ call, strengthAt: claimOf(call.reach) }))
  return (path, isNew) => {
    const rated = claims.map(({ call, strengthAt }) => ({ call, strength: strengthAt(path, isNew) }))
    const best = Math.max(...rated.map(({ strength }) => strength))
    const atLeast = (least: number): Call[] =>
      rated.flatMap(({ call, strength }) => (strength >= least ? [call] : []))
    return { possible: atLeast(Math.min(best, CLAIM.could)), likely: atLeast(best) }
  }
}

const CLAIM = { cannot: 0, could: 1, mentions: 2, writesFolder: 3, writes: 4 }

function claimOf(reach: Reach | undefined): (path: string, isNew: boolean) => number {
  if (!reach) return () => CLAIM.could
  const writes = new Set(reach.writes)
  const mentions = new Set(reach.mentions)
  const made = new Set(reach.makes.flatMap((folder) => [folder, ...foldersAbove(folder)]))
  return (path, isNew) => {
    if (writes.has(path) || made.has(path)) return CLAIM.writes
    if ([...foldersAbove(path)].some((folder) => folder !== '.' && writes.has(folder)))
      return CLAIM.writesFolder
    // A file that is there already is most often named to be read or run.
    if (isNew && mentions.has(path)) return CLAIM.mentions
    return reach.isWhole && !writes.has('.') ? CLAIM.cannot : CLAIM.could
  }
}

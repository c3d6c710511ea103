import type { Database } from '../database'
import { matchExpression } from './terms'

/** The messages that may hold a word. */
export interface Candidates {
  isEmpty: boolean
  has(seq: number): boolean
}

export type Lookup = (word: string) => Candidates

/** For a damaged database, whose index may be what is damaged. */
export const EVERY_MESSAGE: Lookup = () => ({ isEmpty: false, has: () => true })

/** Those that the index names, and all that still wait for it. */
export function indexLookup(db: Database): Lookup {
  return (word) => {
    const sql = `SELECT rowid FROM message_terms WHERE message_terms MATCH :expression
                 UNION ALL SELECT seq FROM unindexed`
    const seqs = new Set(db.column<number>(sql, { expression: matchExpression(word) }))
    return { isEmpty: seqs.size === 0, has: (seq) => seqs.has(seq) }
  }
}

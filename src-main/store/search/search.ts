import type { SearchHit, SearchMatch } from '@shared/history'
import type { MessageBody } from '@shared/messages'
import { MAX_PAGE, type Page, type PageQuery } from '@shared/page'
import type { Session } from '@shared/sessions'
import type { BranchQueries } from '../branches'
import type { Database } from '../database'
import type { MessageQueries } from '../messages'
import { toPage } from '../paging'
import { cursorAfter, type SessionQueries } from '../sessions'
import { indexBatch } from './indexing'
import { snippetOf } from './snippet'
import { matchExpression, wordsOf } from './terms'
import { fold, roughTestFor, searchableText } from './text'

const MAX_MATCHES = 5

/** The messages that the index names for a word, and a quick test that rules out some of those. */
interface Candidates {
  seqs: ReadonlySet<number>
  mayHold(body: MessageBody): boolean
}
type Lookup = (word: string) => Candidates

/** Finds the sessions that hold every word. The index names candidates, and their text decides. */
export class SearchQueries {
  private readonly db: Database
  private readonly sessions: SessionQueries
  private readonly messages: MessageQueries
  private readonly branches: BranchQueries

  constructor(db: Database, sessions: SessionQueries, messages: MessageQueries, branches: BranchQueries) {
    this.db = db
    this.sessions = sessions
    this.messages = messages
    this.branches = branches
  }

  /** Call it until it gives false, or `find` may miss messages. */
  indexSome(): boolean {
    return indexBatch(this.db)
  }

  find(text: string, { limit, cursor }: PageQuery, workspace?: string): Page<SearchHit> {
    const words = wordsOf(text)
    const lookup = this.newLookup()
    return this.db.reading(() => {
      const hits: SearchHit[] = []
      for (const session of this.sessionsFrom(cursor, workspace)) {
        const matches = this.matchesIn(session, words, lookup)
        if (matches) hits.push({ ...session, matches })
        if (hits.length > limit) break
      }
      return toPage(hits, limit, cursorAfter)
    })
  }

  private *sessionsFrom(cursor: string | undefined, workspace: string | undefined): Generator<Session> {
    do {
      const page = this.sessions.list({ limit: MAX_PAGE, cursor }, workspace)
      yield* page.items
      cursor = page.next_cursor ?? undefined
    } while (cursor !== undefined)
  }

  private newLookup(): Lookup {
    const known = new Map<string, Candidates>()
    return (word) => {
      const sql = 'SELECT rowid FROM message_terms WHERE message_terms MATCH :expression'
      const candidates = known.get(word) ?? {
        seqs: new Set(this.db.column<number>(sql, { expression: matchExpression(word) })),
        mayHold: roughTestFor(word),
      }
      known.set(word, candidates)
      return candidates
    }
  }

  /** Undefined unless each word is somewhere in the session. */
  private matchesIn({ id, title }: Session, words: string[], lookup: Lookup): SearchMatch[] | undefined {
    const inTitle = wordsIn(title, words)
    const missing = new Set(words.filter((word) => !inTitle.includes(word)))
    if ([...missing].some((word) => lookup(word).seqs.size === 0)) return undefined
    const seqs = this.db.column<number>('SELECT seq FROM messages WHERE session_id = :id ORDER BY seq', {
      id,
    })
    if (![...missing].every((word) => seqs.some((seq) => lookup(word).seqs.has(seq)))) return undefined

    const candidates = seqs
      .map((seq) => ({ seq, likely: words.filter((word) => lookup(word).seqs.has(seq)) }))
      .filter(({ likely }) => likely.length > 0)
      .sort((a, b) => b.likely.length - a.likely.length)
    const found: (Omit<SearchMatch, 'snippet' | 'branch'> & { text: string; words: string[] })[] = []
    if (inTitle.length > 0) found.push({ seq: null, turn: 0, role: 'title', text: title, words: inTitle })
    for (const { seq, likely } of candidates) {
      const isFull = found.length >= MAX_MATCHES
      if (isFull && !likely.some((word) => missing.has(word))) continue
      const { body, turn } = this.messages.get(id, seq)
      if (!likely.some((word) => lookup(word).mayHold(body))) continue
      const text = searchableText(body)
      const held = wordsIn(text, likely)
      for (const word of held) missing.delete(word)
      if (held.length > 0) found.push({ seq, turn, role: body.role, text, words: held })
    }
    if (missing.size > 0) return undefined

    const tree = this.branches.tree(id)
    return found
      .sort((a, b) => b.words.length - a.words.length)
      .slice(0, MAX_MATCHES)
      .map(({ text, words: held, ...place }) => ({
        ...place,
        snippet: snippetOf(text, held),
        branch: place.seq === null ? null : tree.branchOf(place.seq),
      }))
  }
}

function wordsIn(text: string, words: readonly string[]): string[] {
  const folded = fold(text)
  return words.filter((word) => folded.includes(word))
}

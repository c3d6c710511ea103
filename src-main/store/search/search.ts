import type { SearchHit, SearchMatch } from '@shared/history'
import type { MessageBody } from '@shared/messages'
import { MAX_PAGE, type Page, type PageQuery } from '@shared/page'
import type { Session } from '@shared/sessions'
import { hasCode } from '../../errors'
import type { BranchQueries } from '../branches'
import type { Database } from '../database'
import type { MessageQueries } from '../messages'
import { toPage } from '../paging'
import { cursorAfter, type SessionQueries } from '../sessions'
import { type Candidates, EVERY_MESSAGE, indexLookup, type Lookup } from './candidates'
import { indexBatch } from './indexing'
import { snippetOf } from './snippet'
import { wordsOf } from './terms'
import { fold, roughTestFor, searchableText } from './text'

const MAX_MATCHES = 5
const NOT_SEARCHED = 'Not searched: this session is in a damaged part of the database.'

/** What is known of each word of a query. `mayHold` is a quick test that rules out some of its candidates. */
type Clues = (word: string) => Candidates & { mayHold(body: MessageBody): boolean }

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

  /** Call it until it gives false, or `find` reads each message that waits for the index. */
  indexSome(): boolean {
    try {
      return indexBatch(this.db)
    } catch (error) {
      // Where nothing can be written, a search is slower, and misses nothing.
      const failure = this.db.explain(error)
      if (hasCode(failure, 'storage') || hasCode(failure, 'damaged_database')) return false
      throw error
    }
  }

  find(text: string, query: PageQuery, workspace?: string): Page<SearchHit> {
    const words = wordsOf(text)
    try {
      const clues = cluesFrom(indexLookup(this.db))
      return this.db.reading(() => this.hits(query, workspace, (each) => this.matchesIn(each, words, clues)))
    } catch (error) {
      if (!this.isDamage(error)) throw error
      // In no transaction, since SQLite fails one that has met damage.
      const clues = cluesFrom(EVERY_MESSAGE)
      return this.hits(query, workspace, (each) => this.matchesOrDamageIn(each, words, clues))
    }
  }

  private hits(
    { limit, cursor }: PageQuery,
    workspace: string | undefined,
    matchesIn: (session: Session) => SearchMatch[] | undefined,
  ): Page<SearchHit> {
    const hits: SearchHit[] = []
    for (const session of this.sessionsFrom(cursor, workspace)) {
      const matches = matchesIn(session)
      if (matches) hits.push({ ...session, matches })
      if (hits.length > limit) break
    }
    return toPage(hits, limit, cursorAfter)
  }

  private *sessionsFrom(cursor: string | undefined, workspace: string | undefined): Generator<Session> {
    do {
      const page = this.sessions.list({ limit: MAX_PAGE, cursor }, workspace)
      yield* page.items
      cursor = page.next_cursor ?? undefined
    } while (cursor !== undefined)
  }

  private isDamage(error: unknown): boolean {
    return hasCode(this.db.explain(error), 'damaged_database')
  }

  /** A session that cannot be read may hold the words, so it is listed, and says why. */
  private matchesOrDamageIn(session: Session, words: string[], clues: Clues): SearchMatch[] | undefined {
    try {
      return this.matchesIn(session, words, clues)
    } catch (error) {
      if (!this.isDamage(error)) throw error
      const [head = null] = this.db.column<number | null>('SELECT head FROM sessions WHERE id = :id', {
        id: session.id,
      })
      const snippet = [{ text: NOT_SEARCHED, match: false }]
      return [{ seq: head, turn: session.turns, role: 'notice', snippet, branch: null }]
    }
  }

  /** Undefined unless each word is somewhere in the session. */
  private matchesIn({ id, title }: Session, words: string[], clues: Clues): SearchMatch[] | undefined {
    const inTitle = wordsIn(title, words)
    const missing = new Set(words.filter((word) => !inTitle.includes(word)))
    if ([...missing].some((word) => clues(word).isEmpty)) return undefined
    const seqs = this.db.column<number>('SELECT seq FROM messages WHERE session_id = :id ORDER BY seq', {
      id,
    })
    if (![...missing].every((word) => seqs.some((seq) => clues(word).has(seq)))) return undefined

    const candidates = seqs
      .map((seq) => ({ seq, likely: words.filter((word) => clues(word).has(seq)) }))
      .filter(({ likely }) => likely.length > 0)
      .sort((a, b) => b.likely.length - a.likely.length)
    const found: (Omit<SearchMatch, 'snippet' | 'branch'> & { text: string; words: string[] })[] = []
    if (inTitle.length > 0) found.push({ seq: null, turn: 0, role: 'title', text: title, words: inTitle })
    for (const { seq, likely } of candidates) {
      const isFull = found.length >= MAX_MATCHES
      if (isFull && !likely.some((word) => missing.has(word))) continue
      const { body, turn } = this.messages.get(id, seq)
      if (!likely.some((word) => clues(word).mayHold(body))) continue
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

/** Looks a word up once, and only when it is asked for. */
function cluesFrom(lookup: Lookup): Clues {
  const known = new Map<string, ReturnType<Clues>>()
  return (word) => {
    const clues = known.get(word) ?? { ...lookup(word), mayHold: roughTestFor(word) }
    known.set(word, clues)
    return clues
  }
}

function wordsIn(text: string, words: readonly string[]): string[] {
  const folded = fold(text)
  return words.filter((word) => folded.includes(word))
}

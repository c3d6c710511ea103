import type { Branch, TimelineTurn } from '@shared/history'
import { type Message, type Notice, textOf } from '@shared/messages'
import type { Page, PageQuery } from '@shared/page'
import type { Session } from '@shared/sessions'
import type { Todo } from '@shared/todos'
import { LoomError } from '../errors'
import { cutLine, flatten } from '../workspace/lines'
import type { Database } from './database'
import { type MessageQueries, titleOf } from './messages'
import { readCursor, toPage } from './paging'
import type { Briefing, SessionQueries } from './sessions'
import { type Limb, MessageTree } from './tree'

const EXCERPT_CHARS = 200

/** A point of a conversation, and all that it takes to go on from there. */
export interface Footing {
  head: number | null
  todos: Todo[]
  briefing: Briefing | undefined
  /** How the files differ from what the model knew there. */
  news: Notice | undefined
}

export type TurnOpening = Omit<TimelineTurn, 'files' | 'file_count'>

/** A session as a tree of messages. No message is ever moved or removed: only the head is. */
export class BranchQueries {
  private readonly db: Database
  private readonly sessions: SessionQueries
  private readonly messages: MessageQueries

  constructor(db: Database, sessions: SessionQueries, messages: MessageQueries) {
    this.db = db
    this.sessions = sessions
    this.messages = messages
  }

  list(id: string, { limit, cursor }: PageQuery): Page<Branch> {
    const { at } = readCursor(cursor, Number.MAX_SAFE_INTEGER)
    const tree = this.tree(id)
    const limbs = tree.others.filter(({ head }) => head < at).sort((a, b) => b.head - a.head)
    const branches = limbs.slice(0, limit + 1).map((limb) => this.describe(id, tree, limb))
    return toPage(branches, limit, (last) => String(last.head))
  }

  turns(id: string, { limit, cursor }: PageQuery): Page<TurnOpening> {
    const tree = this.tree(id)
    const openers = this.db.column<number>(
      `SELECT min(seq) FROM messages WHERE session_id = :id AND turn > :at
       GROUP BY turn ORDER BY turn LIMIT :limit + 1`,
      { id, at: readCursor(cursor, 0).at, limit },
    )
    const turns = openers.map((seq) => {
      const { turn, created_at, body } = this.messages.get(id, seq)
      const text = body.role === 'user' ? titleOf(body, EXCERPT_CHARS) : ''
      return { turn, seq, text, created_at, branch: tree.branchOf(seq) }
    })
    return toPage(turns, limit, (last) => String(last.turn))
  }

  /** Only at its end is a branch sure to have a result for each call. */
  checkHead(id: string, head: number): void {
    const tree = this.tree(id)
    if (tree.branchOf(head) === head || this.messages.tip(id).head === head) return
    throw new LoomError(
      'not_found',
      `No branch of this session ends at message ${head}. List its branches again.`,
    )
  }

  /** For the holder of the session's lease. */
  moveHead(id: string, { head, todos, briefing, news }: Footing): Session {
    return this.db.transaction(() => {
      this.db.run('UPDATE sessions SET head = :head, context = NULL, updated_at = :now WHERE id = :id', {
        id,
        head,
        now: Date.now(),
      })
      this.sessions.saveTodos(id, todos)
      if (briefing) this.sessions.saveBriefing(id, briefing)
      this.db.run('DELETE FROM seen_files WHERE session_id = :id', { id })
      this.db.run(
        `INSERT OR REPLACE INTO seen_files
         SELECT :id, path, hash FROM sightings WHERE seq IN (SELECT value FROM json_each(:chain)) ORDER BY seq`,
        { id, chain: JSON.stringify(this.tree(id).chain(head)) },
      )
      if (news) this.messages.append(id, news)
      return this.sessions.get(id)
    })
  }

  /** Makes the session `copyId` from the messages up to the footing. `outputs` renames a folder in tool results. */
  fork(id: string, copyId: string, footing: Footing, outputs: { from: string; to: string }): Session {
    const inJson = (text: string): string => JSON.stringify(text).slice(1, -1)
    return this.db.transaction(() => {
      const { workspace, title, model, permission_mode, thinking } = this.sessions.get(id)
      const [process] = this.db.column<string>(
        'SELECT process FROM sessions WHERE id = :id AND process IS NOT NULL',
        { id },
      )
      this.sessions.create(workspace, { model, permission_mode, thinking, process }, copyId)
      // The copy counts its turns from 1, without those of other branches.
      const turns = new Map([[0, 0]])
      let head: number | null = null
      for (const seq of this.tree(id).chain(footing.head)) {
        const [turn = 0] = this.db.column<number>('SELECT turn FROM messages WHERE seq = :seq', { seq })
        if (!turns.has(turn)) turns.set(turn, turns.size)
        head = this.db.run(
          `INSERT INTO messages (session_id, parent, turn, created_at, body)
           SELECT :copyId, :head, :turn, created_at, iif(body ->> 'role' = 'tool', replace(body, :from, :to), body)
           FROM messages WHERE seq = :seq`,
          { copyId, head, seq, turn: turns.size - 1, from: inJson(outputs.from), to: inJson(outputs.to) },
        )
        this.db.run('INSERT INTO sightings SELECT :head, path, hash FROM sightings WHERE seq = :seq', {
          head,
          seq,
        })
      }
      this.db.run('UPDATE sessions SET turns = :turns, title = :title WHERE id = :copyId', {
        copyId,
        turns: turns.size - 1,
        title: turns.size > 1 ? `${title.replace(/ \(fork\)$/, '')} (fork)` : '',
      })
      return this.moveHead(copyId, { ...footing, head })
    })
  }

  /** The changes that were undone, or redone, after a time, and not put back since. */
  reversedSince(id: string, time: number): number[] {
    return this.db.column<number>(
      `SELECT change.value ->> 'id' FROM operations, json_each(effect, '$.changes') AS change
       WHERE session_id = :id AND state = 'done' AND created_at > :time AND effect ->> 'type' IN ('undo', 'redo')
       GROUP BY 1 HAVING count(*) % 2 = 1`,
      { id, time },
    )
  }

  /** For the store's own use: a tree cannot leave its thread. */
  tree(id: string): MessageTree {
    const { head } = this.messages.tip(id)
    const rows = this.db.all<Pick<Message, 'seq' | 'parent'>>(
      'SELECT seq, parent FROM messages WHERE session_id = :id',
      { id },
    )
    const parents = new Map(rows.map(({ seq, parent }) => [seq, parent]))
    return new MessageTree(parents, head, (seq) => this.messages.get(id, seq).body.role === 'notice')
  }

  private describe(id: string, tree: MessageTree, { head, own }: Limb): Branch {
    const chain = tree.chain(head)
    const apart = chain.filter((seq) => tree.branchOf(seq) !== null)
    return {
      head,
      parts_after: chain[chain.length - apart.length - 1] ?? null,
      title: this.titleOf(id, own),
      messages: apart.length,
      updated_at: this.messages.get(id, head).created_at,
    }
  }

  /** A branch that began with a retry may have no words from the user. */
  private titleOf(id: string, seqs: number[]): string {
    let reply = ''
    for (const seq of seqs) {
      const { body } = this.messages.get(id, seq)
      if (body.role === 'user') return titleOf(body, EXCERPT_CHARS)
      if (body.role === 'assistant') reply ||= cutLine(flatten(textOf(body)), EXCERPT_CHARS)
    }
    return reply || 'Retried'
  }
}

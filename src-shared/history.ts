import { z } from 'zod'
import { ChangeKind } from './changes'
import { UserBody } from './messages'
import { InSession, operation, Path } from './operation'
import { PageQuery, pageOf } from './page'
import { Session } from './sessions'
import { Freed } from './snapshots'

/** A session, and where the text was found in it. */
export const SearchHit = Session.extend({
  matches: z.array(
    z.object({
      /** Null where the title matched. */
      seq: z.number().nullable(),
      turn: z.number(),
      role: z.enum(['title', 'user', 'assistant', 'tool', 'notice']),
      /** Plain text in pieces, so that nothing in it is markup. */
      snippet: z.array(z.object({ text: z.string(), match: z.boolean() })),
      /** Null on the current branch. Otherwise the `head` of a branch that holds the message. */
      branch: z.number().nullable(),
    }),
  ),
})
export type SearchHit = z.infer<typeof SearchHit>
export type SearchMatch = SearchHit['matches'][number]
export type Snippet = SearchMatch['snippet']

/** A line of conversation that a rewind left behind. */
export const Branch = z.object({
  /** The `seq` of its last message. */
  head: z.number(),
  /** The last message that it shares with the current branch, if any. */
  parts_after: z.number().nullable(),
  /** The start of its first own message from the user. */
  title: z.string(),
  /** How many messages are its own. */
  messages: z.number(),
  updated_at: z.number(),
})
export type Branch = z.infer<typeof Branch>

export const TimelineTurn = z.object({
  turn: z.number(),
  /** The message that opened it, and the start of its text. */
  seq: z.number(),
  text: z.string(),
  created_at: z.number(),
  /** As in a search hit. */
  branch: z.number().nullable(),
  /** The first 20, without folders. */
  files: z.array(z.object({ path: z.string(), kind: ChangeKind, undone: z.boolean() })),
  file_count: z.number(),
})
export type TimelineTurn = z.infer<typeof TimelineTurn>

const AtMessage = InSession.extend({ message: z.number().int() })

export const historyOperations = {
  /** Any text is a valid query. Sessions come most recently used first, each with its first few matches. */
  'sessions.search': operation(
    'GET /search',
    PageQuery.extend({ text: z.string(), workspace: Path.optional() }),
    pageOf(SearchHit),
  ),
  /** Oldest first. */
  'sessions.timeline': operation(
    'GET /sessions/:session_id/timeline',
    InSession.extend(PageQuery.shape),
    pageOf(TimelineTurn),
  ),
  /**
   * Takes the conversation back to just before one of the user's messages, and gives that message. Files are not
   * touched: to rewind them too, first undo with `since`.
   */
  'sessions.rewind': operation('POST /sessions/:session_id/rewind', AtMessage, UserBody),
  'sessions.branches': operation(
    'GET /sessions/:session_id/branches',
    InSession.extend(PageQuery.shape),
    pageOf(Branch),
  ),
  /** Goes on from a branch's `head`. The branch that is left is kept in its turn. Files are not touched. */
  'sessions.switch_branch': operation(
    'POST /sessions/:session_id/branch',
    InSession.extend({ head: z.number().int() }),
    Session,
  ),
  /** A new session with the conversation so far, or with what came before one of the user's messages. */
  'sessions.fork': operation(
    'POST /sessions/:session_id/fork',
    AtMessage.partial({ message: true }),
    Session,
  ),
  'sessions.export': operation(
    'GET /sessions/:session_id/export',
    InSession.extend({ format: z.enum(['markdown', 'json']).default('markdown') }),
    z.object({ file_name: z.string(), text: z.string() }),
  ),
  /** Takes all sessions below it too. The workspace stays as it is, and the changes can no longer be undone. */
  'sessions.delete': operation('DELETE /sessions/:session_id', InSession, Freed),
}

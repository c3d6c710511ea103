import { MAX_PAGE, type Page } from '@shared/page'
import type { Session } from '@shared/sessions'
import { create } from 'zustand'
import { messageOf } from '@shared/words'
import { call } from '../client/call'
import { draftOf, editDraft, NO_CONTENT, returnToDraft } from '../composer/store'
import { showNews } from '../ui/news'

interface SessionsState {
  workspace: string | null
  /** The one that the user wrote in last comes first. Null until they have loaded. */
  sessions: Session[] | null
  cursor: string | null
  error: string | null
  /** Null for a new session, which is stored with its first message. */
  openId: string | null
  /** Counts the moves to a session or a workspace. */
  moves: number
}

const PAGE_SIZE = 100

const NOTHING = { workspace: null, sessions: null, cursor: null, error: null, openId: null }

export const useSessions = create<SessionsState>(() => ({ ...NOTHING, moves: 0 }))

/** An answer that was under way must not bring these back. */
const deleted = new Set<string>()

/** When each listed session began its latest turn. Its steps do not count, or those that run would trade places. */
const ranks = new Map<string, number>()

export function openSession(openId: string | null): void {
  useSessions.setState(({ moves }) => ({ openId, moves: moves + 1 }))
}

/** Lists a workspace's sessions and opens `wanted`, or else the latest, unless the user has gone ahead. */
export async function enterWorkspace(workspace: string, wanted?: string | null): Promise<void> {
  const moves = useSessions.getState().moves + 1
  const draft = draftOf(workspace)
  ranks.clear()
  useSessions.setState({ ...NOTHING, workspace, moves })
  await loadSessions()
  if (moves !== useSessions.getState().moves || draft !== draftOf(workspace)) return
  openSession(wanted === undefined ? (useSessions.getState().sessions?.[0]?.id ?? null) : wanted)
}

/** Without a cursor it refreshes those that are listed. */
export async function loadSessions(cursor?: string): Promise<void> {
  const { workspace, sessions: before } = useSessions.getState()
  if (workspace === null) return
  const listed = cursor === undefined ? (before ?? []) : []
  const limit = Math.min(MAX_PAGE, Math.max(PAGE_SIZE, listed.length))
  try {
    const page = await call('sessions.list', { workspace, cursor, limit })
    // A deletion in another process sends this window no event.
    const gone = missingFrom(page, listed)
    useSessions.setState((state) => {
      if (state.workspace !== workspace) return state
      const sessions = merge(state.sessions ?? [], page.items).filter(({ id }) => !gone.has(id))
      const isOldest = cursor !== undefined || sessions.length === page.items.length
      return { sessions, cursor: isOldest ? page.next_cursor : state.cursor, error: null }
    })
  } catch (error) {
    useSessions.setState({ error: messageOf(error) })
  }
}

export function noteSession(session: Session): void {
  if (session.kind !== 'conversation') return
  useSessions.setState((state) =>
    state.workspace === session.workspace ? { sessions: merge(state.sessions ?? [], [session]) } : state,
  )
}

/** If the session was open, a new one takes its place, and its unsent text. */
export function forgetSession(id: string): void {
  deleted.add(id)
  const { workspace, sessions, openId } = useSessions.getState()
  useSessions.setState({ sessions: sessions && merge(sessions, []) })
  if (id !== openId || workspace === null) return
  returnToDraft(workspace, draftOf(id))
  editDraft(id, NO_CONTENT)
  openSession(null)
  showNews('The session that was open has been deleted.')
}

function missingFrom({ items, next_cursor }: Page<Session>, listed: Session[]): Set<string> {
  const ids = new Set(items.map(({ id }) => id))
  const reach = next_cursor === null ? -Infinity : (items.at(-1)?.updated_at ?? Infinity)
  return new Set(listed.flatMap(({ id, updated_at }) => (updated_at > reach && !ids.has(id) ? [id] : [])))
}

function merge(known: Session[], news: Session[]): Session[] {
  const byId = new Map(known.map((session) => [session.id, session]))
  for (const session of news) {
    const before = byId.get(session.id)
    if (before && session.updated_at < before.updated_at) continue
    if (session.turns !== before?.turns) ranks.set(session.id, session.updated_at)
    byId.set(session.id, session)
  }
  const rank = ({ id }: Session): number => ranks.get(id) ?? 0
  return [...byId.values()].filter(({ id }) => !deleted.has(id)).sort((a, b) => rank(b) - rank(a))
}

import type { Session } from '@shared/sessions'
import { create } from 'zustand'
import { messageOf } from '@shared/words'
import { call } from '../client/call'
import { draftOf } from '../composer/store'

interface SessionsState {
  workspace: string | null
  /** Most recently used first. Null until they have loaded. */
  sessions: Session[] | null
  cursor: string | null
  error: string | null
  /** Null for a new session, which is stored with its first message. */
  openId: string | null
}

const NOTHING: SessionsState = { workspace: null, sessions: null, cursor: null, error: null, openId: null }

export const useSessions = create<SessionsState>(() => NOTHING)

/** Counts the moves to a session or a workspace. */
let moves = 0

export function openSession(openId: string | null): void {
  moves++
  useSessions.setState({ openId })
}

/** Lists a workspace's sessions and opens `wanted`, or else the latest, unless the user has gone ahead. */
export async function enterWorkspace(workspace: string, wanted?: string | null): Promise<void> {
  const move = ++moves
  const draft = draftOf(workspace)
  useSessions.setState({ ...NOTHING, workspace })
  await loadSessions()
  if (move !== moves || draft !== draftOf(workspace)) return
  openSession(wanted === undefined ? (useSessions.getState().sessions?.[0]?.id ?? null) : wanted)
}

/** Without a cursor it refreshes the newest page. Pages that were loaded before stay. */
export async function loadSessions(cursor?: string): Promise<void> {
  const { workspace } = useSessions.getState()
  if (workspace === null) return
  try {
    const page = await call('sessions.list', { workspace, cursor })
    useSessions.setState((state) => {
      if (state.workspace !== workspace) return state
      const sessions = merge(state.sessions ?? [], page.items)
      const isOldest = cursor !== undefined || sessions.length === page.items.length
      return { sessions, cursor: isOldest ? page.next_cursor : state.cursor, error: null }
    })
  } catch (error) {
    useSessions.setState({ error: messageOf(error) })
  }
}

export function noteSession(session: Session): void {
  useSessions.setState((state) =>
    state.workspace === session.workspace ? { sessions: merge(state.sessions ?? [], [session]) } : state,
  )
}

function merge(known: Session[], news: Session[]): Session[] {
  const byId = new Map(known.map((session) => [session.id, session]))
  for (const session of news) {
    if (session.updated_at >= (byId.get(session.id)?.updated_at ?? 0)) byId.set(session.id, session)
  }
  return [...byId.values()].sort((a, b) => b.updated_at - a.updated_at)
}

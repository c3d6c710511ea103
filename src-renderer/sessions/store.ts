import type { Session } from '@shared/sessions'
import { create } from 'zustand'
import { call } from '../client/call'
import { messageOf } from '../ui/errors'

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

export function openSession(openId: string | null): void {
  useSessions.setState({ openId })
}

/** Lists a workspace's sessions and opens `wanted`, or else the latest. */
export async function enterWorkspace(workspace: string, wanted?: string | null): Promise<void> {
  useSessions.setState({ ...NOTHING, workspace })
  await loadSessions()
  const state = useSessions.getState()
  if (state.workspace === workspace)
    openSession(wanted === undefined ? (state.sessions?.[0]?.id ?? null) : wanted)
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

import type { Attention, OpenWork } from '@shared/attention'
import type { Session } from '@shared/sessions'
import { hasCode } from '../../errors'
import type { Engine } from '../engine'

export async function listAttention(engine: Engine): Promise<Attention[]> {
  const { store, hub } = engine
  const sessions = await store.sessions.unreadOr(hub.running)
  return (await Promise.all(sessions.map((session) => describe(engine, hub.withStatus(session))))).flat()
}

export async function listOpenWork(engine: Engine): Promise<OpenWork[]> {
  const [sessions, terminals] = await Promise.all([listAttention(engine), engine.terminals.busy()])
  const downloads = engine.downloads.list().filter(({ state }) => state === 'running')
  return [
    ...sessions
      .filter(({ state }) => state === 'running' || state === 'waiting')
      .map(({ task, title }): OpenWork => ({ kind: task ? 'task' : 'conversation', name: title })),
    ...engine.jobs.running().map(({ command }): OpenWork => ({ kind: 'command', name: command })),
    ...terminals.map(({ command }): OpenWork => ({ kind: 'terminal', name: command })),
    ...downloads.map(({ label }): OpenWork => ({ kind: 'download', name: label })),
  ]
}

async function describe({ store, hub }: Engine, session: Session): Promise<Attention[]> {
  const { id, kind, workspace, title, parent } = session
  const state = session.status === 'idle' ? session.unread : session.status
  // A conversation stands for the task that its open call has delegated.
  const isDelegated = parent && hub.snapshot(parent.id).live.calls.some((call) => call.id === parent.call_id)
  if (state === null || state === 'elsewhere' || isDelegated) return []
  if (kind !== 'task') return [{ id, workspace, title, state, task: null }]
  try {
    const { status, phase, elsewhere, progress } = await store.tasks.get(id)
    return [{ id, workspace, title, state, task: { status, phase, elsewhere, progress } }]
  } catch (error) {
    // It was deleted meanwhile.
    if (hasCode(error, 'not_found')) return []
    throw error
  }
}

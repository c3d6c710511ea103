import type { Scope } from '@shared/change-operations'
import type { UndoResult } from '@shared/changes'
import type { ParsedInput } from '@shared/contract'
import type { Direction } from '../../changelog/select'
import { hasCode, LoomError } from '../../errors'
import { resolvePath } from '../../workspace/paths'
import type { Engine } from '../engine'
import { existingFolder } from '../folders'
import type { Turns } from '../turns/turns'
import type { HandlersFor } from './handlers'

export function changeHandlers(
  { store, changelog, log }: Engine,
  turns: Turns,
): HandlersFor<'changes' | 'task_changes' | 'snapshots'> {
  /** Gives the id of the session that holds the changelog. */
  async function prepare({ session_id, turn }: Scope & { session_id: string }): Promise<string> {
    const session = await store.sessions.get(session_id)
    if (turn !== undefined && (turn < 1 || turn > session.turns)) {
      throw new LoomError('not_found', `This session has no turn ${turn}. Its last is ${session.turns}.`)
    }
    await turns.recover()
    const top = (await store.sessions.ledger(session_id))?.session_id ?? session_id
    // A workspace that is missing is not made anew, unless the session itself removed it.
    if (!(await store.changes.touched(top, '.'))) await existingFolder(session.workspace)
    return top
  }

  /** The files are written by now, so this cannot fail the request. A notice that waits is delivered with the next turn. */
  async function tellModel(sessionId: string): Promise<void> {
    await turns.tidy(sessionId).catch((error: unknown) => {
      if (!hasCode(error, 'not_found')) log.error('Cannot add the news of an undo to its session', error)
    })
  }

  async function reverse(direction: Direction, request: ParsedInput<'changes.undo'>): Promise<UndoResult> {
    const top = await prepare(request)
    const result = await changelog.reverse(request.session_id, direction, request)
    if (result.status === 'done') await tellModel(top)
    return result
  }

  /** A task's id is also a session's. */
  async function asSession<Request extends { task_id: string }>({
    task_id,
    ...fields
  }: Request): Promise<Omit<Request, 'task_id'> & { session_id: string }> {
    await store.tasks.get(task_id)
    return { ...fields, session_id: task_id }
  }

  const ofSession: HandlersFor<'changes'> = {
    'changes.list': ({ session_id: id, ...query }) => changelog.list(id, query),
    'changes.calls': ({ session_id: id, ...query }) => changelog.watchedCalls(id, query),
    'changes.view': ({ session_id, id }) => changelog.view(session_id, id),
    'changes.net': async ({ session_id, changes }) => ({ items: await changelog.net(session_id, changes) }),
    'changes.undo': (request) => reverse('undo', request),
    'changes.redo': (request) => reverse('redo', request),
    async 'changes.diff'(request) {
      await prepare(request)
      return changelog.diff(request.session_id, request)
    },
    async 'changes.revert_hunk'(request) {
      const top = await prepare(request)
      await changelog.revertHunk(request.session_id, request)
      await tellModel(top)
      return {}
    },
  }

  return {
    ...ofSession,
    'task_changes.list': (request) => asSession(request).then(ofSession['changes.list']),
    'task_changes.view': (request) => asSession(request).then(ofSession['changes.view']),
    'task_changes.undo': (request) => asSession(request).then(ofSession['changes.undo']),
    'task_changes.redo': (request) => asSession(request).then(ofSession['changes.redo']),
    'task_changes.diff': (request) => asSession(request).then(ofSession['changes.diff']),

    'snapshots.status': async ({ workspace }) =>
      changelog.watcher.first.status((await resolvePath(process.cwd(), workspace)).absolute),
    'snapshots.usage': () => changelog.usage(),
    'snapshots.collect': async () => ({ freed_bytes: await changelog.collect('all') }),
  }
}

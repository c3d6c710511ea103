import type { Scope } from '@shared/change-operations'
import type { UndoResult } from '@shared/changes'
import type { ParsedInput } from '@shared/contract'
import type { Session } from '@shared/sessions'
import type { Direction } from '../../changelog/select'
import { LoomError, toLoomError } from '../../errors'
import { resolvePath } from '../../workspace/paths'
import type { Engine } from '../engine'
import { existingFolder } from '../folders'
import type { Turns } from '../turns'
import type { HandlersFor } from './handlers'

export function changeHandlers(
  { store, changelog, log }: Engine,
  turns: Turns,
): HandlersFor<'changes' | 'snapshots'> {
  async function sessionFor({ session_id, turn }: Scope & { session_id: string }): Promise<Session> {
    const session = await store.sessions.get(session_id)
    if (turn !== undefined && (turn < 1 || turn > session.turns)) {
      throw new LoomError('not_found', `This session has no turn ${turn}. Its last is ${session.turns}.`)
    }
    await turns.recover()
    // A workspace that is missing is not made anew, unless the session itself removed it.
    if (!(await store.changes.touched(session_id, '.'))) await existingFolder(session.workspace)
    return session
  }

  /** The files are written by now, so this cannot fail the request. A notice that waits is delivered with the next turn. */
  async function tellModel(sessionId: string): Promise<void> {
    await turns.tidy(sessionId).catch((error: unknown) => {
      if (toLoomError(error).code !== 'not_found')
        log.error('Cannot add the news of an undo to its session', error)
    })
  }

  async function reverse(direction: Direction, request: ParsedInput<'changes.undo'>): Promise<UndoResult> {
    const session = await sessionFor(request)
    const result = await changelog.reverse(session, direction, request)
    if (result.status === 'done') await tellModel(session.id)
    return result
  }

  return {
    async 'changes.list'({ session_id: id, ...query }) {
      await store.sessions.get(id)
      return changelog.list(id, query)
    },
    async 'changes.calls'({ session_id: id, ...query }) {
      await store.sessions.get(id)
      return changelog.watchedCalls(id, query)
    },
    'changes.view': ({ session_id, id }) => changelog.view(session_id, id),
    'changes.undo': (request) => reverse('undo', request),
    'changes.redo': (request) => reverse('redo', request),
    'changes.diff': async (request) => changelog.diff(await sessionFor(request), request),
    async 'changes.revert_hunk'(request) {
      await changelog.revertHunk(await sessionFor(request), request)
      await tellModel(request.session_id)
      return {}
    },

    'snapshots.status': async ({ workspace }) =>
      changelog.watcher.first.status((await resolvePath(process.cwd(), workspace)).absolute),
    'snapshots.usage': () => changelog.usage(),
    'snapshots.collect': async () => ({ freed_bytes: await changelog.collect('all') }),
  }
}

import { LoomError, toLoomError } from '../../errors'
import type { Engine } from '../engine'
import type { Turns } from '../turns/turns'
import { requireTop } from './kinds'
import { outputFolderOf, removeOutputs } from './outputs'

/** Deletes a conversation or a task, and all sessions below it. Gives the bytes freed. */
export async function deleteSession(engine: Engine, turns: Turns, id: string): Promise<number> {
  const { home, store, hub, log, jobs, changelog } = engine
  const session = await store.sessions.get(id)
  requireTop(session)
  const family = await turns.whileIdle(id, 'delete it', async () => {
    const ids = (await store.changes.family(id)).map((member) => member.id)
    // A delegated task that was resumed runs without its conversation.
    await store.erase.refuseIfWorking(id)
    for (const each of ids) await jobs.endSession(each)
    await changelog.forget(session, () => store.erase.session(id))
    return ids
  })
  for (const each of family.toReversed()) hub.emit(each, { type: 'session_deleted' })

  for (const each of family) await engine.processes.release(each)
  // The outputs go first, since only now is it known whose they are. The next deletion tries the rest again.
  const outputs = await removeOutputs(outputFolderOf(home, id))
  try {
    return outputs + (await changelog.collect('orphaned'))
  } catch (error) {
    const { code, message } = toLoomError(error)
    throw new LoomError(code, `The session is gone, but its snapshots are not freed yet. ${message}`, {
      cause: error,
    })
  } finally {
    await store.erase.traces().catch((error: unknown) => log.error('Cannot compact the database', error))
  }
}

/** Another Loom knows of a job only where its changes are recorded, and otherwise may delete its session. */
export async function endJobsIfDeleted({ store, jobs, hub, log }: Engine, id: string): Promise<void> {
  try {
    if (await store.sessions.exists(id)) return
    await jobs.endSession(id)
    hub.emit(id, { type: 'session_deleted' })
  } catch (error) {
    log.error('Cannot check the session of a background command', error)
  }
}

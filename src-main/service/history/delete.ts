import { LoomError, toLoomError } from '../../errors'
import type { Engine } from '../engine'
import type { Turns } from '../turns'
import { outputFolderOf, removeOutputs } from './outputs'

/** Gives the bytes freed. */
export async function deleteSession(engine: Engine, turns: Turns, id: string): Promise<number> {
  const { home, store, hub, log, jobs, changelog } = engine
  const session = await store.sessions.get(id)
  await turns.whileIdle(id, 'delete it', async () => {
    await jobs.endSession(id)
    await changelog.forget(session, () => store.erase.session(id))
  })
  hub.emit(id, { type: 'session_deleted' })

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

import type { SessionJobs } from '../../shell/background-jobs'
import type { Engine } from '../engine'
import type { HandlersFor } from './handlers'

/** A task's subtasks share their background commands, which belong to the task. */
export async function jobsOf({ store, jobs }: Engine, sessionId: string): Promise<SessionJobs> {
  const { id, kind, parent } = await store.sessions.get(sessionId)
  return jobs.of(parent && kind !== 'task' && kind !== 'agent' ? parent.id : id)
}

export function jobHandlers(engine: Engine): HandlersFor<'jobs'> {
  return {
    async 'jobs.list'({ session_id }) {
      const list = (await jobsOf(engine, session_id)).list()
      return { items: list.map((job) => job.info) }
    },

    async 'jobs.stop'({ session_id, id }) {
      const job = (await jobsOf(engine, session_id)).get(id)
      await job.stop('user')
      return job.info
    },
  }
}

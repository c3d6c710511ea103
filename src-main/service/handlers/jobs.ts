import type { SessionJobs } from '../../shell/background-jobs'
import type { Engine } from '../engine'
import type { HandlersFor } from './handlers'

export function jobHandlers({ store, jobs }: Engine): HandlersFor<'jobs'> {
  /** A task's subtasks share their background commands, which belong to the task. */
  async function jobsOf(sessionId: string): Promise<SessionJobs> {
    const { id, kind, parent } = await store.sessions.get(sessionId)
    return jobs.of(parent && kind !== 'task' && kind !== 'agent' ? parent.id : id)
  }

  return {
    async 'jobs.list'({ session_id }) {
      const list = (await jobsOf(session_id)).list()
      return { items: list.map((job) => job.info) }
    },

    async 'jobs.stop'({ session_id, id }) {
      const job = (await jobsOf(session_id)).get(id)
      await job.stop('user')
      return job.info
    },
  }
}

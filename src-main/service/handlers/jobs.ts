import type { Engine } from '../engine'
import type { HandlersFor } from './handlers'

export function jobHandlers({ store, jobs }: Engine): HandlersFor<'jobs'> {
  return {
    async 'jobs.list'({ session_id }) {
      const session = await store.sessions.get(session_id)
      const list = jobs.of(session.id).list()
      return { items: list.map((job) => job.info) }
    },

    async 'jobs.stop'({ session_id, id }) {
      const job = jobs.of(session_id).get(id)
      await job.stop('user')
      return job.info
    },
  }
}

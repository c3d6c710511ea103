import { TOUR_MODEL } from '@shared/tour'
import type { Engine } from '../engine'
import type { HandlersFor } from './handlers'

const TITLE = 'Tour (scripted)'

export function tourHandlers({ home, store, hub }: Engine): HandlersFor<'tour'> {
  async function hasSessions(workspace: string): Promise<boolean> {
    return (await store.sessions.list({ limit: 1 }, workspace)).items.length > 0
  }

  return {
    async 'tour.start'() {
      const { copySample } = await import('../tour/sample')
      const copy = await copySample(home, hasSessions)
      // Whatever the user's usual mode is, the tour is there to show approvals.
      const { id } = await store.sessions.create(copy, { model: TOUR_MODEL, permission_mode: 'ask' })
      const session = await store.sessions.update(id, { title: TITLE })
      await store.workspaces.touch(copy)
      hub.announce(session)
      return session
    },
  }
}

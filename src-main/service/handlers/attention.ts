import { listAttention, listOpenWork } from '../attention/list'
import type { Engine } from '../engine'
import type { HandlersFor } from './handlers'

export function attentionHandlers(engine: Engine): HandlersFor<'attention'> {
  return {
    'attention.list': async () => ({ items: await listAttention(engine) }),
    'attention.open_work': async () => ({ items: await listOpenWork(engine) }),
    async 'attention.seen'({ session_id: id }) {
      engine.hub.announce(await engine.store.sessions.setUnread(id, null))
      return {}
    },
  }
}

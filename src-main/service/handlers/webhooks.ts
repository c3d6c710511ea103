import type { Engine } from '../engine'
import type { Webhooks } from '../webhooks/webhooks'
import type { HandlersFor } from './handlers'

export function webhookHandlers({ store }: Engine, webhooks: Webhooks): HandlersFor<'webhooks'> {
  return {
    async 'webhooks.list'({ task_id, ...query }) {
      await store.tasks.get(task_id)
      return store.webhooks.list(task_id, query)
    },
    async 'webhooks.retry'({ task_id }) {
      await store.tasks.get(task_id)
      await store.webhooks.retry(task_id, Date.now())
      webhooks.send()
      return {}
    },
    'webhooks.secret': async () => ({ secret: await store.webhooks.secret() }),
    'webhooks.renew_secret': async () => ({ secret: await store.webhooks.renewSecret() }),
  }
}

import { z } from 'zod'
import { Empty, InTask, operation, WebUrl } from './operation'
import { PageQuery, pageOf } from './page'
import { Task } from './tasks'

export const CallbackUrl = WebUrl.max(4096)

/** What is posted to a task's `callback_url`. Each attempt at one webhook sends the same bytes. */
export const WebhookBody = z.object({
  type: z.enum(['task.waiting', 'task.completed', 'task.failed', 'task.interrupted']),
  /** When it happened. */
  timestamp: z.iso.datetime(),
  /** Of its event in the task's log. A retry can arrive after a later webhook, which has a higher one. */
  seq: z.number(),
  task_id: z.string(),
  status: z.enum(['waiting', 'completed', 'failed', 'interrupted']),
  text: z.string(),
  /** With `task.waiting`: the `id` to approve. */
  prompt_id: z.string().optional(),
  /** As it was then. */
  task: Task,
})
export type WebhookBody = z.infer<typeof WebhookBody>

export const Webhook = z.object({
  /** Its `webhook-id` header. */
  id: z.string(),
  type: WebhookBody.shape.type,
  seq: z.number(),
  /** `failed`: Loom has given up. */
  state: z.enum(['pending', 'delivered', 'failed']),
  attempts: z.number(),
  next_attempt_at: z.number().nullable(),
  /** Why the last attempt failed. */
  problem: z.string().nullable(),
})
export type Webhook = z.infer<typeof Webhook>

const Secret = z.object({ secret: z.string() })

export const webhookOperations = {
  /** A task's webhooks, oldest first, and what came of each. */
  'webhooks.list': operation('GET /tasks/:task_id/webhooks', InTask.extend(PageQuery.shape), pageOf(Webhook)),
  /** Tries those that have not arrived at once, and counts their attempts anew. */
  'webhooks.retry': operation('POST /tasks/:task_id/webhooks/retry', InTask, Empty),
  /** What webhooks are signed with. It stays the same across restarts. */
  'webhooks.secret': operation('GET /webhook-secret', Empty, Secret),
  /** Replaces the secret, for pending webhooks too. */
  'webhooks.renew_secret': operation('POST /webhook-secret', Empty, Secret),
}

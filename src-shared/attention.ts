import { z } from 'zod'
import { Empty, InSession, operation } from './operation'
import { Unread } from './sessions'
import { Task } from './tasks'

/** A conversation or a task that is under way in this Loom, or has ended unread. */
export const Attention = z.object({
  id: z.string(),
  workspace: z.string(),
  title: z.string(),
  /** `completed` and `failed` are unread. */
  state: z.enum(['running', 'waiting', ...Unread.options]),
  /** Null for a conversation. */
  task: Task.pick({ status: true, phase: true, elsewhere: true, progress: true }).nullable(),
})
export type Attention = z.infer<typeof Attention>

/** Something that ends when this Loom does. `name` is a title, or a command. */
export const OpenWork = z.object({
  kind: z.enum(['conversation', 'task', 'command', 'terminal', 'download']),
  name: z.string(),
})
export type OpenWork = z.infer<typeof OpenWork>

export function isUnread({ state }: Attention): boolean {
  return state === 'completed' || state === 'failed'
}

export const attentionOperations = {
  /** Of all workspaces, the newest first. Of the unread ones, only the 200 that were used last. */
  'attention.list': operation('GET /attention', Empty, z.object({ items: z.array(Attention) })),
  /** The user has seen how its turn ended. It takes a task's id too. */
  'attention.seen': operation('POST /sessions/:session_id/seen', InSession, Empty),
  'attention.open_work': operation('GET /open-work', Empty, z.object({ items: z.array(OpenWork) })),
}

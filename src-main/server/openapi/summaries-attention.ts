import type { attentionOperations } from '@shared/attention'

export const ATTENTION_SUMMARIES: Record<keyof typeof attentionOperations, string> = {
  'attention.list': 'List the sessions and tasks that run, wait for a person, or are unread',
  'attention.seen': 'Mark a session or a task as read',
  'attention.open_work': 'List what would stop if this Loom ended now',
}

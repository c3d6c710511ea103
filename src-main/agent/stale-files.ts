import type { Change } from '@shared/changes'
import type { Message, Notice } from '@shared/messages'
import { counted } from '@shared/words'
import { shortList } from '../workspace/markdown-text'

/** The model has heard of each undo up to this time, since news is delivered with a notice or before a user's words. */
export function newsHeardUntil(messages: readonly Message[]): number {
  return messages.findLast(({ body }) => body.role === 'user' || body.role === 'notice')?.created_at ?? 0
}

/**
 * Tells a model that goes on from `messages` which paths are no longer as it left them. `reversed` are the changes
 * that were undone or redone after it last heard.
 */
export function staleFilesNotice(
  messages: readonly Message[],
  changes: readonly Change[],
  reversed: ReadonlySet<number>,
): Notice | undefined {
  const end = messages.at(-1)?.created_at
  const news = new Map<string, string>()
  for (const { id, path, kind, undone, created_at } of changes) {
    if (end === undefined || created_at > end) {
      if (!undone) news.set(path, kind === 'delete' ? 'was deleted' : 'was written')
    } else if (reversed.has(id)) {
      news.set(
        path,
        undone ? 'had a change undone by the user' : 'had an undone change brought back by the user',
      )
    }
  }
  const [first] = news.keys()
  if (first === undefined) return undefined

  const lines = shortList([...news], ([path, what]) => `${path} ${what}`)
  const subject = news.size === 1 ? first : counted(news.size, 'file')
  return {
    role: 'notice',
    text: `Loom told the model that ${subject} changed after this point.`,
    for_model: [
      '[Loom] Files changed in another branch of this conversation, which you do not see. Do not take that back ' +
        'unless asked. Read these again before you rely on them:',
      ...lines,
    ].join('\n'),
  }
}

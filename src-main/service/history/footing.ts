import type { Message, MessageBody, UserBody } from '@shared/messages'
import { allItems } from '@shared/page'
import type { Todo } from '@shared/todos'
import { briefingAfterMove } from '../../agent/briefing'
import { newsHeardUntil, staleFilesNotice } from '../../agent/stale-files'
import { LoomError } from '../../errors'
import type { Footing } from '../../store/branches'
import type { Engine } from '../engine'

/** What a session is like when it goes on from the end of `messages`, instead of the end of `current`. */
export async function footingAt(
  { store, changelog }: Engine,
  id: string,
  messages: readonly Message[],
  current: readonly MessageBody[],
): Promise<Footing> {
  const history = messages.map(({ body }) => body)
  const briefing = await store.sessions.briefing(id)
  const changes = await allItems((query) => changelog.list(id, query))
  const reversed = await store.branches.reversedSince(id, newsHeardUntil(messages))
  return {
    head: messages.at(-1)?.seq ?? null,
    todos: todosAfter(history),
    briefing: briefing && briefingAfterMove(briefing, current, history),
    news: staleFilesNotice(messages, changes, new Set(reversed)),
  }
}

/** Every call before a user's message has its result, so a conversation can go on from there. */
export async function userMessage(
  { store }: Engine,
  id: string,
  seq: number,
): Promise<{ parent: number | null; body: UserBody }> {
  const { parent, body } = await store.messages.get(id, seq)
  if (body.role === 'user') return { parent, body }
  throw new LoomError('invalid_input', `Message ${seq} is not one of yours. Choose a message that you sent.`)
}

function todosAfter(history: readonly MessageBody[]): Todo[] {
  const lists = history.flatMap((body) =>
    body.role === 'tool' && body.details?.type === 'todos' ? [body.details.items] : [],
  )
  return lists.at(-1) ?? []
}

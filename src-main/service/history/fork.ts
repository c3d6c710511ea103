import type { Message } from '@shared/messages'
import type { Session } from '@shared/sessions'
import { openCalls } from '../../agent/settle'
import { readBranch } from '../../agent/transcript'
import { newSessionId } from '../../store/sessions'
import type { Engine } from '../engine'
import { footingAt, userMessage } from './footing'
import { copyOutputs, outputFolderOf, removeOutputs } from './outputs'

/** Copies the conversation so far, or what came before a user's message. The copy shares nothing with it. */
export async function forkSession(engine: Engine, id: string, before: number | undefined): Promise<Session> {
  const { home, store } = engine
  const current = await readBranch(store, id)
  const messages =
    before === undefined
      ? withoutRunningStep(current)
      : await readBranch(store, id, (await userMessage(engine, id, before)).parent)
  const footing = await footingAt(
    engine,
    id,
    messages,
    current.map(({ body }) => body),
  )

  const copyId = newSessionId()
  const outputs = { from: outputFolderOf(home, id), to: outputFolderOf(home, copyId) }
  try {
    await copyOutputs(outputs.from, outputs.to)
    const copy = await store.branches.fork(id, copyId, footing, outputs)
    await store.rules.copy(id, copyId)
    return copy
  } catch (error) {
    await removeOutputs(outputs.to)
    throw error
  }
}

/** The copy would never get the results that are still to come. */
function withoutRunningStep(messages: Message[]): Message[] {
  if (openCalls(messages.map(({ body }) => body)).length === 0) return messages
  return messages.slice(
    0,
    messages.findLastIndex(({ body }) => body.role === 'assistant'),
  )
}

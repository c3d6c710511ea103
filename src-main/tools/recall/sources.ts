import type { Message } from '@shared/messages'
import { refusal } from '../refusal'
import type { ToolContext } from '../tool'

/** A transcript: the session's own, or that of a subtask. */
export interface Source {
  messages: readonly Message[]
  subtask?: string
}

/** That of the subtask named, else its own, and with `all` the related ones too. Without any, a name means nothing. */
export async function sourcesOf(
  { conversation, related }: ToolContext,
  name: string | undefined,
  all: boolean,
): Promise<Source[]> {
  const open = async (each: ToolContext['related'][number]): Promise<Source> => ({
    subtask: each.name,
    messages: await each.read(),
  })
  if (!name || related.length === 0)
    return [{ messages: await conversation() }, ...(all ? await Promise.all(related.map(open)) : [])]
  const named = related.find((each) => each.name === name)
  if (named) return [await open(named)]
  const names = related.map((each) => each.name).join(', ')
  throw refusal(`You can recall only these subtasks: ${names}. Leave subtask out for your own transcript.`)
}

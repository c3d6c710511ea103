import type { BodyReader, PlainResponse } from '../network/plain'
import type { Draft } from './draft'
import { ServerFault } from './fault'

/** How long a server may take over what follows a whole reply, such as its usage. */
const GRACE_MS = 2000

export async function* textOf(reader: BodyReader): AsyncGenerator<string> {
  const decoder = new TextDecoder()
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    yield decoder.decode(next.value, { stream: true })
  }
}

/** Only a connection that was read to its end can serve another request. */
async function drain(reader: BodyReader): Promise<void> {
  while (!(await reader.read()).done);
}

/**
 * The events of a response's body. Once the draft has its `stop`, the reply stands: a connection that breaks
 * or stays open just ends the events.
 */
export async function* readBody<Event>(
  response: PlainResponse,
  draft: Draft,
  split: (text: AsyncIterable<string>) => AsyncIterable<Event>,
): AsyncGenerator<Event> {
  const reader = response.body?.getReader()
  if (!reader) return
  // Cancelling and draining fail only on a connection that is gone already.
  const hangUp = (): void => void reader.cancel().catch(() => undefined)
  let grace: NodeJS.Timeout | undefined
  try {
    for await (const event of split(textOf(reader))) {
      clearTimeout(grace)
      yield event
      if (draft.stop) grace = setTimeout(hangUp, GRACE_MS)
    }
  } catch (error) {
    if (!draft.stop || error instanceof ServerFault) throw error
  } finally {
    clearTimeout(grace)
    if (draft.stop) {
      const limit = setTimeout(hangUp, GRACE_MS).unref()
      const stopWaiting = (): void => clearTimeout(limit)
      drain(reader).then(stopWaiting, stopWaiting)
    } else {
      hangUp()
    }
  }
}

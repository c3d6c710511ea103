import type { Reply } from '@shared/messages'
import type { Model, StreamOptions } from '../models/model'

interface Question {
  /** For the header X-Loom-Purpose. */
  purpose: string
  system: string
  text: string
  /** A small model may never stop, so the reply is cut off here. */
  maxChars: number
}

/** One request beside a conversation, with no tools and no thinking. */
export function askAside(
  model: Model,
  { purpose, system, text, maxChars }: Question,
  { signal, onEvent }: StreamOptions,
): Promise<Reply> {
  const overrun = new AbortController()
  let written = 0
  return model.stream(
    { purpose, system, tools: [], history: [{ role: 'user', text, images: [] }], thinking: 'off' },
    {
      signal: AbortSignal.any([signal, overrun.signal]),
      onEvent(event) {
        onEvent(event)
        written = event.type === 'retry' ? 0 : written + (event.type === 'text' ? event.delta.length : 0)
        if (written > maxChars) overrun.abort()
      },
    },
  )
}

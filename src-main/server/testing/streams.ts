import { createParser } from 'eventsource-parser'
import { expect } from 'vitest'
import type { z } from 'zod'

/** Reads a stream to its end, or hangs up after the first event of the type `last`. */
export async function eventsIn<Event extends { seq: number; type: string }>(
  schema: z.ZodType<Event>,
  { body }: Response,
  last?: Event['type'],
): Promise<Event[]> {
  const events: Event[] = []
  const parser = createParser({
    onEvent({ id, data }) {
      events.push(schema.parse(JSON.parse(data)))
      expect(id).toBe(String(events.at(-1)?.seq))
    },
  })
  for await (const text of body?.pipeThrough(new TextDecoderStream()) ?? []) {
    parser.feed(text)
    const end = events.findIndex(({ type }) => type === last)
    if (end !== -1) return events.slice(0, end + 1)
  }
  return events
}

import { createParser } from 'eventsource-parser'

/** Yields the `data` of the server-sent events that each chunk completes. A comment yields an empty list. */
export async function* readEventStream(body: ReadableStream<Uint8Array>): AsyncGenerator<string[]> {
  const reader = body.getReader()
  const decoder = new TextDecoder()
  const completed: string[] = []
  const parser = createParser({ onEvent: ({ data }) => completed.push(data) })
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    parser.feed(decoder.decode(chunk.value, { stream: true }))
    yield completed.splice(0)
  }
}

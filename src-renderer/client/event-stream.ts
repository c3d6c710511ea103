/** Yields the `data` of the server-sent events that each chunk completes. A comment yields an empty list. */
export async function* readEventStream(body: ReadableStream<Uint8Array>): AsyncGenerator<string[]> {
  const reader = body.getReader()
  const decoder = new TextDecoder()
  let unfinished = ''
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = decoder.decode(chunk.value, { stream: true }).split('\n')
    lines[0] = unfinished + lines[0]
    unfinished = lines.pop() ?? ''
    yield lines.filter((line) => line.startsWith('data:')).map((line) => line.slice('data:'.length).trim())
  }
}

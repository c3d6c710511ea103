import { expect, test } from 'vitest'
import { readEventStream } from './event-stream'
import { toRequest } from './http-request'

test('a query carries what the path does not, and leaves out what is unset', () => {
  const request = toRequest('GET /sessions/:id', { id: 'a', cursor: 'x&y', limit: undefined })
  expect(request).toEqual({ method: 'GET', url: '/sessions/a?cursor=x%26y' })
})

test('a name with a slash stays one segment of the path', () => {
  const request = toRequest('PUT /models/:name', { name: 'qwen/qwen3:8b?', settings: { model: 'm' } })
  expect(request).toEqual({
    method: 'PUT',
    url: '/models/qwen%2Fqwen3%3A8b%3F',
    body: '{"settings":{"model":"m"}}',
  })
})

test('events come out whole when the stream is cut at every byte', async () => {
  const bytes = new TextEncoder().encode(': open\n\nid: 1\ndata: "é🙂"\n\ndata:2\r\n\r\n')
  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      for (const byte of bytes) controller.enqueue(Uint8Array.of(byte))
      controller.close()
    },
  })
  const seen = []
  for await (const batch of readEventStream(body)) seen.push(...batch)
  expect(seen).toEqual(['"é🙂"', '2'])
})

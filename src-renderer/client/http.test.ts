import { expect, onTestFinished, test, vi } from 'vitest'
import { KEEP_ALIVE_MS } from '@shared/streams'
import { readEventStream } from './event-stream'
import { followEvents } from './follow-events'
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

test('a stream that falls silent is resumed after its last event, and a reset has the screen got again', async () => {
  vi.useFakeTimers()
  const warn = vi.spyOn(console, 'warn').mockReturnValue()
  onTestFinished(() => (warn.mockRestore(), void vi.useRealTimers()))
  const jobs = (seq: number) => ({ type: 'jobs', session_id: 'a', seq })
  const connections = [[jobs(7)], [jobs(8), { type: 'reset', seq: 20, text: '' }, jobs(21)]]
  const seen: unknown[] = []
  const following = followEvents({
    async request(_, { headers, signal }) {
      seen.push(`after ${headers['Last-Event-ID']}`)
      const events = connections.shift()
      if (!events) return new Response(null, { status: 401 })
      const body = new ReadableStream<Uint8Array>({
        start(stream) {
          for (const event of events)
            stream.enqueue(new TextEncoder().encode(`data: ${JSON.stringify(event)}\n\n`))
          signal.addEventListener('abort', () => stream.error(signal.reason))
        },
      })
      return new Response(body)
    },
    onEvents: (events) => seen.push(...events.map(({ seq }) => seq)),
    onConnection: (connection) => seen.push(connection),
    signal: new AbortController().signal,
  })
  await vi.advanceTimersByTimeAsync(7 * KEEP_ALIVE_MS)
  await following
  expect(seen.join(', ')).toBe(
    'after undefined, open, 7, lost, after 7, open, 8, connecting, open, open, 21, lost, after 21, refused',
  )
})

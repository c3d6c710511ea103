import { createMcpHandler } from '@modelcontextprotocol/server'
import { expect, onTestFinished, test } from 'vitest'
import { sessionServer, startEverything, startSite } from './testing/http-servers'
import { modernServer } from './testing/modern-server.mjs'
import { callOn, entryFor, openPool } from './testing/pool'

const STREAM = { headers: { 'content-type': 'text/event-stream' } }

test.each(['streamableHttp', 'sse'] as const)(
  'the reference server works over %s by its address alone, and its death ends a call at once',
  async (transport) => {
    const { url, kill } = await startEverything(transport)
    const connection = openPool().connection(entryFor({ url }))
    expect(await callOn(connection, 'get-sum', { a: 2, b: 3 })).toContain('is 5')

    const lines: string[] = []
    const onProgress = (line: string) => (lines.push(line), kill())
    const long = { duration: 100, steps: 5000 }
    await expect(
      callOn(connection, 'trigger-long-running-operation', long, { onProgress, timeoutSeconds: 600 }),
    ).rejects.toThrow('The call may have run')
    expect(lines[0]).toBe('Progress: 1 of 5000')
    await expect(callOn(connection, 'echo', { message: 'Hi' })).rejects.toThrow(/did not run.*ECONNREFUSED/s)
    expect(connection.state).toBe('failed')
  },
)

test('a server that speaks only the new protocol is called, and its tools are followed', async () => {
  const more: string[] = []
  const handler = createMcpHandler(() => modernServer(more), { legacy: 'reject' })
  onTestFinished(() => handler.close())
  const site = await startSite((request) => handler.fetch(request))
  const connection = openPool().connection(entryFor({ url: site.origin }))
  expect(await callOn(connection, 'echo', { text: 'Hi' })).toBe('Hi')
  expect(connection.instructions).toBe('Be brief.')

  more.push('shout')
  handler.notify.toolsChanged()
  await expect.poll(() => connection.tools.map(({ name }) => name)).toEqual(['echo', 'shout'])
})

test('calls that meet an expired session each run once in a new one, which ends with Loom', async () => {
  const server = sessionServer()
  const site = await startSite(server.answer)
  const pool = openPool()
  const connection = pool.connection(entryFor({ url: site.origin, headers: { 'X-Api-Key': 'k-1' } }))
  await connection.settled()
  server.sessions.clear()

  expect(await Promise.all(['a', 'b'].map((text) => callOn(connection, 'echo', { text })))).toEqual([
    'a',
    'b',
  ])
  expect([server.calls.length, server.sessions.size]).toEqual([2, 1])
  await pool.close()
  expect(server.sessions.size).toBe(0)
  expect(new Set(site.requests.map(({ headers }) => headers.get('x-api-key')))).toEqual(new Set(['k-1']))
})

test.each([
  ['a stream without an answer', () => new Response(': wait\n\n', STREAM), 'The connection broke'],
  ['a server error', () => new Response('Bad key k-12345678', { status: 502 }), /HTTP 502.*key hidden/],
  ['too much', () => new Response(`data: ${'x'.repeat(21 * 1024 ** 2)}`, STREAM), 'more than 20 MB'],
])('a call that gets %s is not repeated, and the next works', async (_, answer, cause) => {
  const server = sessionServer((name) => (name === 'odd' ? answer() : undefined))
  const { origin } = await startSite(server.answer)
  const connection = openPool().connection(entryFor({ url: origin, headers: { 'X-Id': 'k-12345678' } }))
  const call = callOn(connection, 'odd', {}, { timeoutSeconds: 600 })
  await expect(call).rejects.toThrow(cause)
  await expect(call).rejects.toThrow('The call may have run')
  expect(await callOn(connection, 'echo', { text: 'Hi' })).toBe('Hi')
  expect(server.calls).toEqual(['odd', 'echo'])
})

test('Stop closes the stream of a call', async () => {
  let isClosed = false
  const stop = new AbortController()
  const body = new ReadableStream({ cancel: () => void (isClosed = true) })
  const server = sessionServer(() => (stop.abort(new Error('Stopped')), new Response(body, STREAM)))
  const connection = openPool().connection(entryFor({ url: (await startSite(server.answer)).origin }))
  await expect(callOn(connection, 'slow', {}, { signal: stop.signal })).rejects.toThrow('Stopped')
  await expect.poll(() => isClosed).toBe(true)
  expect(connection.state).toBe('ready')
})

test.each(['http', 'sse'] as const)(
  'over %s, headers never follow a redirect to another origin',
  async (type) => {
    const other = await startSite(sessionServer().answer)
    const site = await startSite(({ url }) =>
      Response.redirect(url.endsWith('/moved') ? other.origin : `${site.origin}/moved`, 307),
    )
    const connection = openPool().connection(
      entryFor({ type, url: site.origin, headers: { 'X-Api-Key': 'k-1' } }),
    )
    await connection.settled()
    expect(connection.problem).toContain(`Redirect to ${other.origin}/ not followed`)
    expect(site.requests.at(-1)?.url).toMatch(/moved$/)
    expect(other.requests).toEqual([])
  },
)

test('an old server that stumbles over the question for the new protocol still works', async () => {
  const server = sessionServer()
  const { origin } = await startSite((request) =>
    request.headers.has('mcp-method') ? new Response(null, { status: 500 }) : server.answer(request),
  )
  expect(await callOn(openPool().connection(entryFor({ url: origin })), 'echo', { text: 'Hi' })).toBe('Hi')
})

test.each([
  ['a wrong path', 404, {}, 'failed', /HTTP 404.*Check its address/],
  ['a wrong key', 401, { Authorization: 'Bearer k-1' }, 'failed', /refused the Authorization header/],
  ['no key', 401, {}, 'needs_login', /loom mcp login notes/],
  ['a key that is no header', 200, { 'X-Key': 'sk-…' }, 'failed', /header "X-Key"/],
])('%s gives a status with the way out', async (_, status, headers, state, problem) => {
  const site = await startSite(() => new Response(null, { status }))
  const connection = openPool().connection(entryFor({ url: site.origin, headers }))
  await connection.settled()
  expect([connection.state, connection.problem]).toEqual([state, expect.stringMatching(problem)])
})

test('a server that never answers fails at its time limit', async () => {
  const site = await startSite(() => new Response(new ReadableStream(), STREAM))
  const connection = openPool().connection(
    entryFor({ type: 'sse', url: site.origin }, { timeoutSeconds: 0.05 }),
  )
  await connection.settled()
  expect(connection.problem).toContain('did not answer within 0.05 s')
})

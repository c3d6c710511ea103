import { connect } from 'node:net'
import { hostname } from 'node:os'
import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { ErrorBody } from '@shared/errors'
import { exposureWarning, isOwnHost, urlOf } from './hosts'
import { AUTHORISED, serve, TOKEN } from './testing/serve'

const OWN = `Host: localhost\r\nAuthorization: Bearer ${TOKEN}`

/** Sends what `fetch` would mend or refuse. */
async function sendRaw(url: string, line: string, headers = OWN, body = '') {
  const socket = connect(Number(new URL(url).port), '127.0.0.1')
  socket.write(`${line} HTTP/1.1\r\nConnection: close\r\n${headers && `${headers}\r\n`}\r\n${body}`)
  const answer = await text(socket)
  return { status: Number(answer.split(' ')[1]), answer }
}

test('each request that is wrong gets JSON with its status, also where it is hardly HTTP', async () => {
  const { url } = await serve()
  const wrong: [line: string, headers: string, status: number, says: string, body?: string][] = [
    ['GET /openapi.json', 'Host: localhost', 401, 'WWW-Authenticate: Bearer'],
    [`GET /${'a'.repeat(300)}.js`, 'Host: localhost', 401, 'token'],
    ['GET /health', 'Host: other.test', 403, '--host'],
    ['GET /health', `${OWN}\r\nOrigin: null`, 403, 'Origin'],
    ['GET /health', `${OWN}\r\nOrigin: http://localhost:3000`, 403, 'Origin'],
    ['GET /tasks/a/nothing', OWN, 404, 'openapi.json'],
    ['POST /nothing', OWN, 404, 'no route'],
    ['GET /sessions/a/events', OWN, 404, 'no session'],
    ['GET /models/constructor/facts', OWN, 404, 'no model'],
    ['PUT /tasks', OWN, 405, 'Allow: GET, HEAD, POST'],
    ['GET /tasks/a/steer', OWN, 405, 'Allow: POST'],
    ['TRACE /health', OWN, 405, 'Allow: GET, HEAD'],
    ['POST /tasks', `${OWN}\r\nContent-Length: 83886081`, 413, '80 MB'],
    ['GET /tasks', `${OWN}\r\nCookie: ${'a'.repeat(17_000)}`, 431, '16 KB'],
    ['POST /tasks', `${OWN}\r\nExpect: nothing`, 417, '100-continue'],
    ['GET /tasks', '', 400, 'Missing host'],
    ['GET /tasks', 'Host: [', 400, 'cannot be read'],
    ['GET /a b', OWN, 400, 'not a valid HTTP request'],
    ['GET /tasks/%E0%A4%A', OWN, 404, 'no task'],
    ['GET /tasks?limt=1', OWN, 400, 'limt'],
    ['GET /tasks?workspace=%00', OWN, 400, 'NUL'],
    ['GET /events', `${OWN}\r\nLast-Event-ID: -1`, 400, 'Last-Event-ID'],
    ['POST /sessions/a/undo?x=1&dry_run=true', OWN, 400, 'Send dry_run in a JSON body'],
    ['POST /tasks', `${OWN}\r\nContent-Length: 2`, 400, 'JSON object', '[]'],
    ['POST /tasks', `${OWN}\r\nTransfer-Encoding: chunked`, 400, 'not a valid HTTP request', 'x\r\n'],
  ]
  for (const [line, headers, status, says, body] of wrong) {
    const { answer, ...got } = await sendRaw(url, line, headers, body)
    expect.soft({ line, ...got }).toEqual({ line, status })
    expect.soft(answer.toLowerCase()).toContain(says.toLowerCase())
    expect.soft(answer).toMatch(/^content-type: application\/json/im)
    ErrorBody.parse(JSON.parse(/\{.*\}/.exec(answer)?.[0] ?? ''))
  }
})

test('what is odd but clear is taken: a stray query, a HEAD of a stream, a body with a mark or in UTF-16', async () => {
  const { url, workspace, service } = await serve()
  const { id } = await service.call('sessions.create', { workspace })
  for (const line of [
    'HEAD /events?_=1',
    'GET /search?text=100%',
    'GET /tasks?limit=1&limit=2',
    `POST /sessions/${id}/stop?trace=1&constructor=1&session_id=${id}`,
    `DELETE /sessions/${id}?_=1`,
  ])
    expect.soft(await sendRaw(url, line), line).toMatchObject({ status: 200 })
  for (const encoding of ['utf8', 'utf16le'] as const) {
    const body = Buffer.from(`\ufeff${JSON.stringify({ workspace, text: 'Größe' })}\r\n`, encoding)
    const response = await fetch(`${url}/learned`, { method: 'POST', headers: AUTHORISED, body })
    expect(await response.json()).toMatchObject({ text: 'Größe' })
  }
})

test.each([
  ['127.0.0.1', '127.0.0.1', 'LOCALHOST:9000', true],
  ['127.0.0.1', '127.0.0.1', '[::1]:9000', true],
  ['127.0.0.1', '127.0.0.1', '192.0.2.1', false],
  ['127.0.0.1', '127.0.0.1', 'localhost.other.test', false],
  ['Box.test', '192.0.2.1', 'box.test:80', true],
  ['Box.test', '192.0.2.1', '192.0.2.1:80', true],
  ['Box.test', '192.0.2.1', '192.0.2.2:80', false],
  ['0.0.0.0', '0.0.0.0', '192.0.2.1:80', true],
  ['0.0.0.0', '0.0.0.0', `${hostname()}:80`, true],
  ['::', '::', '[2001:db8::1]:80', true],
  ['::', '::', '192.0.2.1.other.test', false],
  ['::', '::', '', false],
])('with --host %s at %s, the Host "%s" is its own: %s', (host, address, header, isOwn) => {
  expect(isOwnHost(header, { host, address })).toBe(isOwn)
})

test.each([
  ['127.0.0.2', 'http://127.0.0.2:1', false],
  ['::1', 'http://[::1]:1', false],
  ['192.0.2.1', 'http://192.0.2.1:1', true],
  ['0.0.0.0', 'http://127.0.0.1:1', true],
  ['::', 'http://[::1]:1', true],
])('on %s it prints %s, and warns: %s', (address, url, warns) => {
  const listening = { host: address, address }
  expect(urlOf(listening, 1)).toBe(url)
  expect(exposureWarning(listening)?.includes('run commands as you') ?? false).toBe(warns)
})

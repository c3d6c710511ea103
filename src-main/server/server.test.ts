import { once } from 'node:events'
import { get, type IncomingMessage } from 'node:http'
import { expect, test, vi } from 'vitest'
import { SessionView } from '@shared/session-operations'
import { Session } from '@shared/sessions'
import { CliRun } from '../cli/testing/run-cli'
import { call, createFixture } from '../service/testing/fixture'
import { AUTHORISED, serve as serveHere } from './testing/serve'

async function serve(...args: string[]) {
  const fixture = await createFixture()
  const run = new CliRun(fixture, ['serve', '--port', '0', ...args])
  await vi.waitFor(() => expect(run.stdout).toMatch(/^http:\/\/127\.0\.0\.\d:\d+\/#token=.{32}\n$/))
  const [url = '', token] = run.stdout.trim().split('/#token=')
  const headers = { Authorization: `Bearer ${token}` }
  const request = (method: string, path: string, body?: object | string) =>
    fetch(url + path, { method, headers, body: typeof body === 'object' ? JSON.stringify(body) : body })
  /** Unlike fetch, this sends any Host and leaves the path as it is. */
  async function statusOf(path: string, sent: Record<string, string> = {}) {
    const [response] = (await once(get(url, { path, headers: sent }), 'response')) as [IncomingMessage]
    return response.destroy().statusCode
  }
  return { ...fixture, run, url, headers, request, statusOf }
}

type Served = Awaited<ReturnType<typeof serve>>

async function expectOnlyHealthAndPageOpen({ statusOf, headers, url }: Served): Promise<void> {
  expect(new URL(url).hostname).toBe('127.0.0.1')
  expect(await statusOf('/health')).toBe(200)
  expect((await fetch(url)).headers.get('Content-Security-Policy')).toContain("default-src 'none'")
  expect(await statusOf('/sessions', headers)).toBe(200)
  for (const path of [
    '/sessions',
    '/events',
    '/settings',
    '/../main/cli.js',
    '/assets/..%2f..%2fmain/cli.js',
  ]) {
    expect([path, await statusOf(path)]).toEqual([path, 401])
  }
  expect(await statusOf('/sessions', { Authorization: 'Bearer wrong' })).toBe(401)
  expect(await statusOf('/sessions', { ...headers, Origin: 'http://other.test' })).toBe(403)
  expect(await statusOf('/sessions', { ...headers, Host: 'other.test' })).toBe(403)
}

async function expectErrorsInJson({ request, url, home, workspace }: Served): Promise<void> {
  const failures = [
    [await request('GET', '/sessions/nope'), 404, 'no session'],
    [await request('GET', '/nothing'), 404, 'no route'],
    [await request('GET', '/sessions?limit=1001'), 400, 'limit'],
    [await request('POST', '/sessions', {}), 400, 'workspace'],
    [await request('POST', '/sessions', '{broken'), 400, 'JSON object'],
  ] as const
  for (const [response, status, message] of failures) {
    expect([response.status, await response.json()]).toMatchObject([
      status,
      { error: { message: expect.stringContaining(message) } },
    ])
  }
  const second = await new CliRun({ home, workspace }, ['serve', '--port', new URL(url).port]).ended
  expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining('in use') })
}

test('loom serve keeps strangers out, answers errors in JSON, and runs a turn with its events in order', async () => {
  const served = await serve()
  await expectOnlyHealthAndPageOpen(served)
  await expectErrorsInJson(served)
  const { request, server, workspace, read, run } = served
  let stream = ''
  const events = await request('GET', '/events')
  const reading = events.body
    ?.pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write: (text) => void (stream += text) }))
  const ended = Promise.allSettled([reading])

  server.script({ calls: [call.write('a.txt', 'a')] }, { text: 'Done.' })
  const { id } = Session.parse(await (await request('POST', '/sessions', { workspace })).json())
  await request('POST', `/sessions/${id}/messages`, { text: 'Go' })
  await vi.waitFor(() => expect(stream).toContain('"type":"prompt"'))
  const { live } = SessionView.parse(await (await request('GET', `/sessions/${id}`)).json())
  await request('POST', `/sessions/${id}/approve`, { id: live.prompts[0]?.id, approved: true })
  await vi.waitFor(() => expect(stream).toContain('turn_ended'))
  expect(read('a.txt')).toBe('a')
  const ids = [...stream.matchAll(/^id: (\d+)$/gm)].map(([, seq]) => Number(seq))
  expect(ids).toEqual(ids.map((_, index) => Number(ids[0]) + index))
  expect(await (await request('GET', `/sessions/${id}/changes?limit=1`)).json()).toMatchObject({
    items: [{ path: 'a.txt' }],
  })

  run.child.kill('SIGTERM')
  await ended
  expect(await run.ended).toMatchObject({ code: 130, stderr: '' })
})

test('a request needs no Content-Length, with a body or without', async () => {
  const { url, workspace, request } = await serveHere()
  const body = new Blob([JSON.stringify({ workspace })]).stream()
  const streamed = { method: 'POST', headers: AUTHORISED, body, duplex: 'half' }
  const created = await fetch(`${url}/sessions`, streamed)
  const { id } = Session.parse(await created.json())
  expect(await (await request('DELETE', `/sessions/${id}`)).json()).toEqual({ freed_bytes: 0 })
})

test('--host moves it to another address, where the token and the Host still count', async () => {
  const { statusOf, headers, url, run, home, workspace } = await serve('--host', '127.0.0.2')
  expect(new URL(url).hostname).toBe('127.0.0.2')
  expect(await statusOf('/tasks', { ...headers, Origin: url })).toBe(200)
  expect(await statusOf('/tasks')).toBe(401)
  expect(await statusOf('/tasks', { ...headers, Host: 'other.test' })).toBe(403)
  expect(run.stderr).toBe('')
  const empty = await new CliRun({ home, workspace }, ['serve', '--host', '']).ended
  expect(empty).toMatchObject({ code: 2, stderr: expect.stringContaining('needs an address') })
})

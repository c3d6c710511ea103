import { once } from 'node:events'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Session } from '@shared/sessions'
import { KEEP_ALIVE_MS, ServerEvent } from '@shared/streams'
import { openLog } from '../log'
import { Hub } from '../service/hub'
import { tempFolder } from '../testing/temp'
import { streamLiveEvents } from './live-events'
import { Replay, type ReplayLimits } from './replay'
import { serve, serveFixture } from './testing/serve'
import { eventsIn } from './testing/streams'

const AMPLE: ReplayLimits = { events: 1000, characters: 1_000_000, sessions: 10 }

/** The streams of a bare hub, so that a test says which events there are. `/a` is that of the session "a". */
async function serveHub() {
  const hub = new Hub(openLog(tempFolder()))
  const replayOf = (limits: ReplayLimits) =>
    new Replay({ subscribe: (listener) => hub.subscribe(listener), lastSeq: () => hub.lastSeq }, limits)
  let replay = replayOf(AMPLE)
  const responses: ServerResponse[] = []
  const server = createServer(({ url = '' }, response) => {
    responses.push(response)
    const session = url === '/' ? undefined : { id: url.slice(1), created_at: Date.now() }
    streamLiveEvents(replay, { session, until: [] }, response)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return {
    hub,
    responses,
    restart(limits: ReplayLimits) {
      replay.close()
      replay = replayOf(limits)
    },
    say: (sessionId: string, delta: string) => hub.emit(sessionId, { type: 'text', delta }),
    follow: (sessionId = '', after?: number) =>
      fetch(`http://127.0.0.1:${(server.address() as AddressInfo).port}/${sessionId}`, {
        headers: after === undefined ? {} : { 'Last-Event-ID': String(after) },
      }),
  }
}

test('wherever connections break, a client gets each event once and in order, or a reset in its place', async () => {
  const { hub, responses, restart, say, follow } = await serveHub()
  const speakers = fc.array(fc.constantFrom('a', 'b', 'c'), { maxLength: 8 })
  const connection = fc.record({ away: speakers, during: speakers, arrives: fc.nat(100) })
  const limits = fc.oneof(
    fc.constant(AMPLE),
    fc.record({ events: fc.nat(12), characters: fc.nat(1500), sessions: fc.nat(3) }),
  )
  const story = fc.asyncProperty(
    limits,
    fc.constantFrom('', 'a'),
    fc.array(connection, { maxLength: 5 }),
    async (limits, sessionId, connections) => {
      restart(limits)
      const start = hub.lastSeq
      const due: number[] = []
      const speak = (speaker: string): void => {
        say(speaker, 'é\n\n🙂')
        if (sessionId === '' || speaker === sessionId) due.push(hub.lastSeq)
      }
      const got: ServerEvent[] = []
      for (const { away, during, arrives } of [...connections, { away: [], during: [], arrives: 100 }]) {
        away.forEach(speak)
        const stream = await follow(sessionId, got.at(-1)?.seq ?? start)
        during.forEach(speak)
        responses.at(-1)?.end()
        const bytes = await stream.arrayBuffer()
        got.push(
          ...(await eventsIn(ServerEvent, new Response(bytes.slice(0, (bytes.byteLength * arrives) / 100)))),
        )
      }

      for (const { type, seq } of got) {
        if (type !== 'reset') expect(seq).toBe(due.shift())
        else while ((due[0] ?? Infinity) <= seq) due.shift()
      }
      expect(due).toEqual([])
      if (limits === AMPLE) expect(got.map(({ type }) => type)).not.toContain('reset')
    },
  )
  await fc.assert(story, { seed: 8, numRuns: 60 })
})

test('a client that does not read has no backlog of its own, and is told what it has missed, which ends its stream', async () => {
  const { hub, responses, say, follow } = await serveHub()
  const unread = await follow()
  const piece = 'x'.repeat(100_000)
  for (let count = 0; count < 300; count++) {
    say('a', piece)
    await new Promise(setImmediate)
  }
  expect(responses[0]?.writableLength).toBeLessThan(2 * piece.length)
  const events = await eventsIn(ServerEvent, unread)
  expect(events.map(({ seq }) => seq - Number(events[0]?.seq)).slice(0, -1)).toEqual(
    [...events.keys()].slice(0, -1),
  )
  expect(events.at(-1)).toMatchObject({ seq: hub.lastSeq, text: expect.stringContaining('too old') })
})

test('a session whose start is gone gives a reset, and then all that is kept', async () => {
  const { responses, restart, say, follow } = await serveHub()
  restart({ ...AMPLE, events: 2 })
  for (const delta of 'abc') say('a', delta)
  const stream = await follow('a')
  say('a', 'd')
  responses[0]?.end()
  const kept = ['b', 'c', 'd'].map((delta) => ({ delta }))
  expect(await eventsIn(ServerEvent, stream)).toMatchObject([{ type: 'reset' }, ...kept])
})

test("a quiet session resumes with no reset, however many of the others' events are gone", async () => {
  const { hub, restart, say, follow } = await serveHub()
  restart({ ...AMPLE, events: 2 })
  say('a', 'seen')
  const seen = hub.lastSeq
  for (const delta of 'busy') say('b', delta)
  say('a', 'new')
  expect(await eventsIn(ServerEvent, await follow('a', seen), 'text')).toMatchObject([{ delta: 'new' }])
})

test('a stream with no events yet names the id to resume from, and is kept alive', async () => {
  const { hub, responses, follow } = await serveHub()
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
  onTestFinished(() => void vi.useRealTimers())
  const stream = await follow()
  vi.advanceTimersByTime(KEEP_ALIVE_MS)
  responses[0]?.end()
  expect(await stream.text()).toBe(`: connected\nid: ${hub.lastSeq}\n\n:\n\n`)
})

test("a session's stream has its events alone, from its start or after an id, until it is deleted", async () => {
  const { request, workspace, sent } = await serve({
    conversation: [{ text: 'One.' }, { text: 'Two.' }, { text: 'Three.' }],
  })
  const create = async () =>
    Session.parse(await (await request('POST', '/sessions', { workspace })).json()).id
  const [id, other] = [await create(), await create()]
  async function turn(sessionId: string, after?: number) {
    if (after === undefined) await request('POST', `/sessions/${sessionId}/messages`, { text: 'Go' })
    else await request('POST', `/sessions/${sessionId}/steer`, { message: 'Go on' })
    const headers = after === undefined ? {} : { 'Last-Event-ID': after }
    return eventsIn(
      ServerEvent,
      await request('GET', `/sessions/${sessionId}/events?until=turn_ended`, undefined, headers),
    )
  }

  const first = await turn(id)
  expect(first.at(0)).toMatchObject({ type: 'session', session: { id, turns: 0 } })
  expect(first.at(-1)).toMatchObject({ type: 'turn_ended', text: 'One.' })
  await turn(other)
  const second = await turn(id, first.at(-1)?.seq)
  expect(second.at(-1)).toMatchObject({ type: 'turn_ended', text: 'Three.' })
  expect(sent.of('conversation').at(-1)?.messages.at(-1)?.text).toContain('Go on')
  expect(second).toMatchObject(second.map(() => ({ session_id: id })))

  const whole = await request('GET', `/sessions/${id}/events`)
  await request('DELETE', `/sessions/${id}`)
  const all = await eventsIn(ServerEvent, whole)
  expect(all.slice(0, first.length + second.length)).toEqual([...first, ...second])
  expect(all.at(-1)?.type).toBe('session_deleted')
})

test('an id from an earlier run of the server gives a reset, and then all of this run', async () => {
  const earlier = await serve()
  const { id } = await earlier.service.call('sessions.create', { workspace: earlier.workspace })
  const seen = earlier.service.lastSeq()
  await earlier.service.close()

  const { request, service } = await serveFixture(earlier.fixture)
  for (const title of ['One', 'Two', 'Three'])
    await service.call('sessions.update', { session_id: id, title })
  const streams = [
    ['/events', seen],
    ['/events', service.lastSeq() + 1],
    [`/sessions/${id}/events`, seen],
    [`/sessions/${id}/events`, ''],
  ] as const
  for (const [path, after] of streams) {
    const stream = await request('GET', `${path}?until=session`, undefined, { 'Last-Event-ID': after })
    expect(await eventsIn(ServerEvent, stream)).toMatchObject([
      { type: 'reset', text: expect.stringContaining('before this server started') },
      { type: 'session', session: { title: 'One' } },
    ])
  }
})

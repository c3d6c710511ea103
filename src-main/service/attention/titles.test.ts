import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { FORMATS, type Step } from '../../../e2e/model-server'
import { FOREVER, gate } from '../../../e2e/model-server/gate'
import * as endpoint from '../../models/endpoint'
import * as timeLimit from '../../time-limit'
import { Driver } from '../testing/driver'
import { call, createFixture, type FixtureOptions } from '../testing/fixture'
import { PATIENCE } from '../testing/waiting'
import { servesMany } from './titles'

const NAMED = { text: '"Tidy the shop."' }

async function start(options: FixtureOptions = {}) {
  const fixture = await createFixture({ ...options, traits: { titleReply: NAMED, ...options.traits } })
  const loom = await Driver.open(fixture, { audience: 'window', mode: 'auto' })
  const { server } = fixture
  const asked = (count: number) => expect.poll(() => server.titleRequests.length, PATIENCE).toBe(count)

  /** Titles come one at a time, so once a later session has its own, the earlier one is settled. */
  async function settle(): Promise<void> {
    const earlier = server.traits.titleReply as Step
    server.traits.titleReply = ({ messages }) =>
      messages[0]?.text.includes('Later') ? { text: 'The later one' } : earlier
    const { id } = await loom.service.call('sessions.create', {
      workspace: fixture.workspace,
      model: 'other',
    })
    server.script({ text: 'Done.' })
    await loom.service.call('sessions.send', { session_id: id, text: 'Later' })
    const title = async () => (await loom.service.call('sessions.get', { session_id: id })).session.title
    await expect.poll(title, PATIENCE).toBe('The later one')
  }
  return { ...fixture, fixture, loom, asked, settle, title: async () => (await loom.view()).session.title }
}

test.each(FORMATS)('a session is named once, after its turn, and pays for it (%s)', async (format) => {
  const { loom, server, title } = await start({ format, model: { price: { input: 1e6, output: 1e6 } } })
  server.script({ calls: [call.read('a.txt')] }, () => {
    expect(server.titleRequests).toEqual([])
    return { text: 'Done.' }
  })
  await loom.send(`Please tidy up ${'this and that, '.repeat(1000)}`)
  const ended = await loom.next('turn_ended')
  await expect.poll(title, PATIENCE).toBe('Tidy the shop')
  expect(loom.events.at(-1)).toMatchObject({ type: 'session', session: { title: 'Tidy the shop' } })
  expect((await loom.view()).session.cost).toBeGreaterThan(ended.cost ?? Infinity)

  await loom.turn()
  expect(server.titleRequests).toMatchObject([
    { tools: [], messages: [{ text: expect.stringMatching(/^<message>\nPlease tidy up [^]{1400,1600}$/) }] },
  ])
  expect(JSON.stringify(server.requests.at(-1)?.messages)).not.toContain('Tidy the shop')
})

test('on a local server the request waits for every turn, gives way to a new one, and comes again', async () => {
  const { loom, server, workspace, asked, title } = await start({ traits: { titleReply: { hold: FOREVER } } })
  const busy = gate()
  const { id } = await loom.service.call('sessions.create', { workspace })
  await loom.service.call('sessions.update', { session_id: id, title: 'Mine' })
  server.script({ text: 'Busy.', hold: busy.held })
  await loom.service.call('sessions.send', { session_id: id, text: 'Work' })
  await loom.next('text')
  await loom.turn()
  await loom.turn()
  expect(server.titleRequests).toEqual([])
  busy.open()
  await loom.next('turn_ended')
  await asked(1)

  server.traits.titleReply = NAMED
  server.script(async () => {
    await vi.waitFor(() => expect(server.titleRequests[0]?.aborted).toBe(true), PATIENCE)
    return { text: 'The slot was free.' }
  })
  await loom.send('More')
  expect(await loom.next('turn_ended')).toMatchObject({ text: 'The slot was free.' })
  await expect.poll(title, PATIENCE).toBe('Tidy the shop')
  expect(server.titleRequests).toHaveLength(2)
})

test('a request that is never answered ends at its limit, and later sessions get their titles', async () => {
  const late = new AbortController()
  const limit = vi.spyOn(timeLimit, 'withTimeLimit')
  onTestFinished(() => limit.mockRestore())
  const { loom, server, asked, settle, title } = await start({ traits: { titleReply: { hold: FOREVER } } })
  limit.mockImplementationOnce((signal) => AbortSignal.any([signal, late.signal]))
  await loom.turn()
  await asked(1)
  late.abort()
  await expect.poll(() => server.titleRequests[0]?.aborted, PATIENCE).toBe(true)
  await settle()
  expect(await title()).toBe('Go')
})

test('a hosted service is asked after its first reply, while the turn goes on', async () => {
  // Requests still go to the test's server, whose address `baseUrl` gives.
  const hosted = vi.spyOn(endpoint, 'configuredUrl').mockReturnValue(new URL('https://models.example.com'))
  onTestFinished(() => hosted.mockRestore())
  const { loom, server, title } = await start()
  server.script({ calls: [call.read('a.txt')] }, { text: 'Still at it.', hold: FOREVER })
  await loom.send('Go')
  await expect.poll(title, PATIENCE).toBe('Tidy the shop')
  expect((await loom.view()).session.status).toBe('running')
})

test.each([
  ['here, even to the same words', 'Go', false],
  ['in another Loom', 'My own', true],
])('a title that the user gives meanwhile stays: %s', async (_, own, isElsewhere) => {
  const slow = gate()
  const { loom, fixture, asked, settle, title } = await start({
    traits: { titleReply: { ...NAMED, hold: slow.held } },
  })
  await loom.turn()
  await asked(1)
  const { service } = isElsewhere ? await Driver.open(fixture, { id: loom.id }) : loom
  const { usage } = await service.call('sessions.update', { session_id: loom.id, title: own })
  slow.open()
  await expect.poll(async () => (await loom.view()).session.usage, PATIENCE).not.toEqual(usage)
  await settle()
  expect(await title()).toBe(own)
})

test.each<[string, Step]>([
  ['a busy server', { error: { status: 503 } }],
  ['a refusal', { error: { status: 400 } }],
  ['an essay', { text: 'Words and words. '.repeat(200) }],
  ['a reply that is cut off', { text: 'Tidy the', stop: 'length' }],
])('after %s the first message stays, unremarked', async (_, reply) => {
  const { loom, server, settle, title } = await start({ traits: { titleReply: reply } })
  await loom.turn()
  await expect.poll(() => server.titleRequests.length, PATIENCE).toBeGreaterThan(0)
  await settle()
  expect([await title(), loom.notices]).toEqual(['Go', []])
})

test('closing does not wait for a title', async () => {
  const { loom, server, asked } = await start({ traits: { titleReply: { silence: FOREVER } } })
  await loom.turn()
  await asked(1)
  await loom.service.close()
  await expect.poll(() => server.titleRequests[0]?.aborted, PATIENCE).toBe(true)
})

test('the message goes to another model only where the config gives that one the role', async () => {
  const { loom, server, asked } = await start({
    model: { roles: ['executor'] },
    moreModels: { small: { model: 'scripted-mini', tier: 1 } },
  })
  await loom.turn()
  await asked(1)
  expect(server.titleRequests[0]?.body.model).toBe('scripted-mini')
})

test('nothing is asked past the spending limit, with titles off, or with nobody to read them', async () => {
  const { loom, server, fixture, home, settle } = await start({
    model: { price: { input: 1e6, output: 1e6 } },
    spending_limit: { per_session: 1 },
  })
  await loom.turn()
  await settle()
  expect(server.titleRequests).toHaveLength(1)

  const headless = await Driver.open(fixture)
  await headless.turn()
  appendFileSync(join(home, 'config.yaml'), 'titles: off\n')
  const off = await Driver.open(fixture, { audience: 'window' })
  await off.service.call('sessions.update', { session_id: off.id, model: 'other' })
  await off.turn()
  await off.turn()
  expect(server.titleRequests).toHaveLength(1)
})

test.each([
  [{ provider: 'anthropic' }, true],
  [{ provider: 'openai', base_url: 'https://openrouter.ai/api/v1' }, true],
  [{ provider: 'openai', base_url: 'http://models.example.com/v1' }, false],
  [{ provider: 'openai', base_url: 'https://192.168.1.4/v1' }, false],
  [{ provider: 'openai', base_url: 'https://[::1]/v1' }, false],
  [{ provider: 'openai', base_url: 'https://studio.local/v1' }, false],
  [{ provider: 'ollama', base_url: 'https://models.example.com' }, false],
  [{ provider: 'builtin' }, false],
] as const)('that %j serves many requests at once is %s', (address, expected) => {
  expect(servesMany({ ...address, model: 'any' })).toBe(expected)
})

import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { stringify } from 'yaml'
import type { Step } from '../../e2e/model-server'
import { gate } from '../../e2e/model-server/gate'
import { Driver } from './testing/driver'
import { call } from './testing/fixture'
import { prose, startSmall, textIn, WINDOW } from './testing/small-window'

const DONE = { text: 'Done.' }
const essay = (name: string): Step => ({ text: prose(name, 5000) })
const reading = (...names: string[]): Step => ({ calls: names.map(call.read) })

test('old tool output is folded before anything is summarised, and the note leads to the rest of it', async () => {
  const names = ['a', 'b', 'c', 'd', 'e']
  const files = Object.fromEntries(names.map((name) => [name, `${prose(name, 5000)}The end of ${name}.`]))
  const { say, heard, summaries, resultsSent, steps } = await startSmall({ files })
  await say('Read them', ...names.map((name) => reading(name)), DONE)
  expect(summaries()).toEqual([])
  expect(heard()).not.toContain('The end of a.')
  expect(heard()).toContain('The end of e.')
  expect(steps().at(-1)?.tools).toContain('conversation_recall')

  const [, head, pointer = ''] = /^([^]*)\n\[Folded.*(\{.*\})/.exec(resultsSent()[0] ?? '') ?? []
  await say('And a?', { calls: [{ name: 'conversation_recall', arguments: pointer }] }, DONE)
  const rest = resultsSent()
    .at(-1)
    ?.replace(/^\[.*\]\n/, '')
  expect(`${head}${rest}`).toBe(steps()[1]?.messages.at(-1)?.text)
})

test.each([
  ['many results at once', Object.fromEntries([...'abcdefghijkl'].map((name) => [name, prose(name, 4000)]))],
  ['Chinese', { a: '账簿上列着春季订单的羊毛亚麻和线。\n'.repeat(900) }],
  ['numbers', { a: '20260314,99182.45,7712\n'.repeat(900) }],
])(
  'a step that is too large even once (%s) is cut to fit, and each result keeps its start',
  async (_, files) => {
    const { say, resultsSent, loom } = await startSmall({ files })
    expect(await say('Read', reading(...Object.keys(files)), DONE)).toMatchObject({ status: 'completed' })
    expect(resultsSent()).toEqual(
      Object.values(files).map((text) => expect.stringContaining(text.slice(0, 15))),
    )
    expect(resultsSent()[0]).toMatch(/^[^]{400,}\[Folded/)
    expect((await loom.view()).session.context?.used).toBeLessThan(WINDOW * 0.8)
  },
)

test('a call that is larger than the window is summarised with its result, and the request at hand stays', async () => {
  const { say, heard, steps } = await startSmall({ mode: 'auto' })
  const result = await say('Write the catalogue', { calls: [call.write('a', prose('a', 40_000))] }, DONE)
  expect(result).toMatchObject({ status: 'completed' })
  expect(steps().at(-1)?.messages).toHaveLength(1)
  expect(heard()).toContain('Write the catalogue')
})

test('instructions, standing requests and to-dos survive summaries that mention none of them', async () => {
  const { say, heard, steps, write, summaries } = await startSmall({
    files: { 'AGENTS.md': 'Use tabs.' },
    hooks: { session_start: 'echo The branch is spring.' },
  })
  await say(
    'Hello',
    { calls: [{ name: 'task_tracker', arguments: { action: 'add', items: ['Dye the wool'] } }] },
    DONE,
  )
  await say(`${prose('a preface', 1500)}From now on, never touch vendor/. ${prose('more', 1500)}`, DONE)
  write('AGENTS.md', 'Use spaces.')
  for (let turn = 0; turn < 14; turn++)
    await say(`Essay ${turn}, please. ${prose('it', 150)}`, essay(`essay ${turn}`))
  expect(summaries().length).toBeGreaterThan(2)
  expect(steps().at(-1)?.system).toContain('Use tabs.')
  for (const kept of [
    'Use spaces.',
    'The branch is spring.',
    'From now on, never touch vendor/.',
    '[ ] Dye the wool',
  ])
    expect(heard()).toContain(kept)
  expect(textIn(summaries().at(-1))).toContain('<notes>\n> NOTES: ledgers were read.\n</notes>')
})

test('a loaded tool stays through a fold, and goes with a summary', async () => {
  const names = ['a', 'b', 'c', 'd', 'e']
  const { say, compact, steps, compactions } = await startSmall({
    files: Object.fromEntries(names.map((name) => [name, prose(name, 5000)])),
  })
  await say(
    'Read',
    { calls: [{ name: 'load_tools', arguments: { names: ['calculator'] } }] },
    ...names.map((name) => reading(name)),
    DONE,
  )
  expect(compactions().at(-1)?.kind).toBe('fold')
  expect(steps().at(-1)?.tools).toContain('calculator')
  await compact()
  await say('Go on', DONE)
  expect(steps().at(-1)?.tools).not.toContain('calculator')
})

test('after a switch to a smaller model, the summary is made in parts that each fit', async () => {
  const { loom, server, say, summaries, heard } = await startSmall({ traits: { contextWindow: 100_000 } })
  const choose = (model: string) => loom.service.call('sessions.update', { session_id: loom.id, model })
  await choose('other')
  for (let turn = 0; turn < 12; turn++) await say(`Essay ${turn}`, essay(`essay ${turn}.`))
  expect(await choose('main')).toMatchObject({ context: null })
  server.traits.contextWindow = WINDOW
  expect(await say('Go on', DONE)).toMatchObject({ status: 'completed' })
  expect(summaries().length).toBeGreaterThan(2)
  for (let turn = 0; turn < 12; turn++)
    expect(summaries().map(textIn).join('') + heard()).toContain(`essay ${turn}.`)
  expect(loom.events).toContainEqual(
    expect.objectContaining({ type: 'activity', text: expect.stringContaining('part 2') }),
  )
})

test('a message that can never fit is refused with the reason, and does not spoil the session', async () => {
  const { say, server, heard } = await startSmall()
  expect((await say(prose('a book', 60_000))).error).toMatchObject({
    code: 'context_overflow',
    message: expect.stringMatching(
      /Your message takes about [\d,]+ tokens.*8,192 tokens.*Save the text as a file/,
    ),
  })
  expect(server.requests).toEqual([])
  expect(await say('Never mind', DONE)).toMatchObject({ status: 'completed' })
  expect(heard()).toContain('Never mind')
})

test('instructions that fill the window are named as the cause', async () => {
  const { say } = await startSmall({ files: { 'AGENTS.md': prose('the rules', 30_000) } })
  expect((await say('Hello')).error?.message).toContain('Shorten AGENTS.md')
})

test('where the server refuses and nothing shrinks, the turn stops and says why', async () => {
  const { say, server } = await startSmall({ model: {} })
  const error = { status: 400, message: 'The request exceeds the available context size' }
  expect((await say('Hello', { error })).error?.message).toMatch(
    /^Loom cannot make the conversation any shorter/,
  )
  expect(server.requests).toHaveLength(1)
})

test('/compact summarises on request, with the focus, and a rewind or a fork keeps the right view', async () => {
  const { fixture, loom, server, say, compact, heard, summaries, compactions } = await startSmall()
  await say('First', essay('flax'))
  await say('Second', essay('silk'))
  expect(await compact('the prices')).toMatchObject({
    status: 'completed',
    usage: { output_tokens: expect.any(Number) },
  })
  expect(textIn(summaries()[0])).toMatch(/flax[^]*silk[^]*the prices/)
  expect(summaries()[0]?.tools).toEqual([])
  await say('Third', DONE)
  expect(heard()).toBe(`${compactions()[0]?.summary}\nThird`)
  const { session, messages } = await loom.view()
  expect(session.turns).toBe(3)
  expect(JSON.stringify(messages)).toContain('ledger of flax')

  const copy = await loom.service.call('sessions.fork', { session_id: loom.id })
  await (await Driver.open(fixture, { id: copy.id })).turn()
  expect(heard()).toMatch(/^\[Loom\] The start[^]*Third\nDone.\nGo$/)

  const second = messages.items.find(({ body }) => body.role === 'user' && body.text === 'Second')
  await loom.service.call('sessions.rewind', { session_id: loom.id, message: second?.seq ?? 0 })
  server.script(DONE)
  await say('Again')
  expect(heard()).toMatch(/^First\nThe ledger of flax/)
})

test('/compact of a short conversation says that it gains nothing', async () => {
  const { loom, say, compact, heard } = await startSmall()
  await say('Hello', DONE)
  await compact()
  expect(loom.notices.at(-1)?.text).toMatch(/^Nothing was compacted/)
  await say('Again', DONE)
  expect(heard()).toBe('Hello\nDone.\nAgain')
})

test('a summary can be stopped, and a message sent during one becomes the next turn', async () => {
  const { loom, server, say, heard, compactions } = await startSmall()
  await say('First', essay('flax'))
  const compact = async () => {
    const { held, open } = gate()
    server.traits.sideReply = () => ({ text: 'NOTES', hold: held })
    await loom.service.call('sessions.compact', { session_id: loom.id })
    await loom.next('activity')
    return open
  }
  await compact()
  await loom.stop()
  expect(await loom.next('turn_ended')).toMatchObject({ status: 'interrupted' })
  expect(compactions()).toEqual([])

  const finish = await compact()
  await loom.begin()
  finish()
  expect(await loom.next('turn_ended')).toMatchObject({ status: 'completed', text: 'Done.' })
  expect(heard()).toMatch(/NOTES[^]*\nGo$/)
  expect((await loom.view()).session.turns).toBe(2)
})

test.each([
  ['nothing', '', 'The model wrote no summary'],
  ['without end', prose('notes', 20_000), 'Summarised'],
])('a model that writes %s as its summary does not hold up the session', async (_, text, told) => {
  const { loom, say, heard } = await startSmall({ traits: { sideReply: () => ({ text }) } })
  for (let turn = 0; turn < 6; turn++)
    expect(await say(`Essay ${turn}`, essay('it'))).toMatchObject({ status: 'completed' })
  expect(loom.notices.at(-1)?.text).toContain(told)
  expect(heard()).toContain('Essay 0')
})

test('a summary that fails changes nothing, and the turn can be retried', async () => {
  const { server, loom, say, compact, heard } = await startSmall()
  await say('First', essay('flax'))
  server.traits.sideReply = () => ({ error: { status: 401 } })
  expect(await compact()).toMatchObject({ status: 'failed', error: { code: 'auth' } })
  await loom.turn()
  expect(heard()).toContain('ledger of flax')
})

test("the summary goes to another model only where the session's own lacks the extractor's role", async () => {
  const { home, server, say, compact, summaries } = await startSmall()
  await say('First', essay('flax'))
  await compact()
  const models = {
    main: { ...server.config('chat'), roles: ['executor'] },
    large: { ...server.config('anthropic'), tier: 3 },
    small: { ...server.config('ollama'), tier: 1 },
  }
  writeFileSync(join(home, 'config.yaml'), stringify({ models }))
  await say('Second', essay('silk'))
  await compact()
  expect(summaries().map(({ format }) => format)).toEqual(['chat', 'ollama'])
})

test('a retry after a failed /compact compacts again with its focus, also after a restart', async () => {
  const { fixture, loom, server, say, compact, summaries, steps } = await startSmall()
  await say('First', essay('flax'))
  const { sideReply } = server.traits
  server.traits.sideReply = () => ({ error: { status: 401 } })
  await compact('the prices')
  await loom.service.close()
  server.traits.sideReply = sideReply
  const again = await Driver.open(fixture, { id: loom.id })
  await again.service.call('sessions.retry', { session_id: loom.id })
  expect(await again.next('turn_ended')).toMatchObject({ status: 'completed' })
  expect(summaries().map(textIn)).toEqual([expect.stringContaining('the prices'), textIn(summaries()[0])])
  expect(steps()).toHaveLength(1)
})

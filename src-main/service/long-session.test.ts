import { describe, expect, test } from 'vitest'
import { allItems } from '@shared/page'
import { FORMATS, type Step } from '../../e2e/model-server'
import { Driver } from './testing/driver'
import { call } from './testing/fixture'
import { expectToExtend, prose, startSmall, textIn, WINDOW } from './testing/small-window'

const FILES = Object.fromEntries(
  [200, 900, 2500, 30_000].map((size, index) => [`${index}.txt`, prose(`file ${index}`, size)]),
)
const recall = (args: object): Step => ({ calls: [{ name: 'conversation_recall', arguments: args }] })

/** Mostly short reads, some long ones, and now and then several at once. */
function work(step: number): Step {
  const file = step % 23 === 0 ? 3 : step % 7 === 0 ? 2 : step % 2
  const reads = step % 31 === 0 ? [0, 1, 2, 3] : [file]
  return { text: `Step ${step}.`, calls: reads.map((each) => call.read(`${each}.txt`)) }
}

test('2,000 steps on an 8,192-token window: none is refused, and the first turn is recalled exactly', async () => {
  const secret = 'Vault   code: 7Q-µ4471 «Ærø» 🧵'
  const { server, loom, say, heard, steps, compactions, resultsSent, write } = await startSmall({
    files: { ...FILES, 'vault.txt': `${prose('the vault', 1500)}${secret}\n` },
    mode: 'read-only',
  })
  const opening = `Always answer in Danish.\n${prose('the user', 2000)}My dog is called Bramble-93.`
  await say(opening, { calls: [call.read('vault.txt')] }, { text: 'Noted.' })
  const [firstOutput = ''] = resultsSent()
  write('vault.txt', 'gone')

  for (let turn = 0; turn < 100; turn++) {
    const script = Array.from({ length: 19 }, (_, step) => work(turn * 19 + step))
    expect(await say(`Look at order ${turn}`, ...script, { text: 'Done.' })).toMatchObject({
      status: 'completed',
    })
    loom.events.splice(
      0,
      Infinity,
      ...loom.events.filter((event) => event.type === 'message' && event.message.body.role === 'notice'),
    )
  }
  expect(steps()).toHaveLength(2002)
  expect(server.rejections).toEqual([])
  expect(heard()).toContain('Always answer in Danish.')
  expect(heard()).not.toMatch(/Bramble|Vault/)
  expect(new Set(compactions().map(({ kind }) => kind))).toEqual(new Set(['fold', 'summary']))

  await say('What was the code?', recall({ query: 'what was the vault code' }), { text: 'Found.' })
  expect(resultsSent().at(-1)).toContain(secret)
  await say('And the rest?', recall({ from_turn: 1, to_turn: 1 }), { text: 'Found.' })
  expect(resultsSent().at(-1)).toContain(opening)
  expect(resultsSent().at(-1)).toContain(firstOutput)

  const stored = await allItems((query) =>
    loom.service.call('sessions.messages', { session_id: loom.id, ...query }),
  )
  expect(stored.filter(({ body }) => body.role === 'assistant')).toHaveLength(2006)
  expect(
    stored.filter(
      ({ body }) => body.role === 'tool' && body.text.includes('[Folded') && body.name === 'read_file',
    ),
  ).toEqual([])
}, 300_000)

describe.each(FORMATS)('over %s', (format) => {
  test('each request extends the last, across restarts too, and only a compaction breaks that', async () => {
    const {
      fixture,
      server,
      loom: first,
      steps,
    } = await startSmall({ format, files: FILES, mode: 'read-only' })
    let loom = first
    for (let turn = 0; turn < 6; turn++) {
      const script = [14, 21, 1].map((step) => ({ ...work(step), thinking: 'Hm.' }))
      server.script(...script, { text: prose(`reply ${turn}`, 2500) })
      await loom.send(`Order ${turn}`)
      expect(await loom.next('turn_ended')).toMatchObject({ status: 'completed' })
      await loom.service.close()
      loom = await Driver.open(fixture, { id: loom.id })
    }

    const bodies = (await loom.view()).messages.items.map(({ body }) => body)
    const marks = bodies.filter(
      (body) => body.role === 'assistant' || (body.role === 'notice' && body.compaction),
    )
    const followsCompaction = marks.flatMap(({ role }, at) =>
      role === 'assistant' ? [marks[at - 1]?.role === 'notice'] : [],
    )
    expect(followsCompaction).toHaveLength(steps().length)
    expect(followsCompaction.filter(Boolean).length).toBeLessThan(8)
    steps().forEach((request, at) => {
      const earlier = steps()[at - 1]
      if (earlier && !followsCompaction[at]) expectToExtend(request, earlier)
    })
    expect(textIn(steps().at(-1))).toContain('NOTES')
    expect((await loom.view()).session.context).toMatchObject({ window: WINDOW })
  })

  test('an overflow that no estimate foresaw compacts and retries, and no call runs twice', async () => {
    const { server, loom, say, heard, read } = await startSmall({
      format,
      model: {},
      mode: 'auto',
      traits: { contextWindow: 50_000 },
    })
    for (const name of ['one', 'two', 'three', 'four'])
      await say(`Write about ${name}`, { text: prose(name, 9000) })
    const shrink = (): Step => {
      server.traits.contextWindow = WINDOW
      return { calls: [call.write('a.txt', 'once')] }
    }
    server.script(shrink)
    expect(await say('Now write', { text: 'Done.' })).toMatchObject({ status: 'completed', text: 'Done.' })
    expect(server.rejections.splice(0).length).toBeGreaterThan(0)
    expect(heard()).toContain('NOTES')
    expect(heard()).toContain('Now write')
    expect([read('a.txt'), (await loom.changes()).length]).toEqual(['once', 1])
  })
})

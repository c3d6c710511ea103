import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import type { Image, MessageBody, Reply } from '@shared/messages'
import { viewHistory } from './history'
import { connect, foreignReply, FORMATS, png, READ, resultsFor, setUp, user } from './testing/harness'
import type { SeenRequest } from './testing/harness'
import { estimatePrompt } from './tokens'

const answeredWith = (reply: Reply, ...images: Image[][]): MessageBody[] => [
  reply,
  ...resultsFor(reply)
    .map((result, index) => ({ ...result, images: images[index] }))
    .reverse(),
]
const imagesIn = ({ messages }: SeenRequest) => messages.flatMap((message) => message.images ?? [])
const dataOf = (...images: Image[]) => images.map(({ data }) => data)

describe.each(FORMATS)('%s', (format) => {
  test("a step's images arrive in the order of its calls, and the next request extends this one", async () => {
    const { server, ask, last } = await setUp(format, { thinking: 'budgeted' })
    server.script({ thinking: 'Hm', calls: [READ, READ, READ] }, { calls: [READ] }, {})
    const history = [user('Hi'), ...answeredWith(await ask(), [png(1), png(2)], [], [png(3)]), user('Go on')]
    history.push(...answeredWith(await ask(history), [png(4)]))
    const before = last().messages
    expect(imagesIn(last())).toEqual(dataOf(png(1), png(2), png(3)))
    expect(before.at(-1)).toEqual({ role: 'user', text: 'Go on' })

    await ask(history)
    expect(last().messages.slice(0, before.length)).toEqual(before)
    expect(imagesIn(last())).toHaveLength(4)
    expect(server.rejections).toEqual([])
  })

  test('a model that does not see is told so, also after a restart', async () => {
    const { server, connection, ask, last } = await setUp(format, { vision: false })
    server.script({ calls: [READ] }, { text: 'Unseen.' }, {})
    const history = [user('Hi'), ...answeredWith(await ask(), [png()])]
    history.push(await ask(history), user('Never mind'))
    const refusals = server.rejections.length
    await connect(connection).ask(history)
    expect(last().messages[2]?.text).toMatch(
      /^Result of .*\n\n\[This call returned an image .* cannot see it/,
    )
    expect(server.rejections).toHaveLength(refusals)
  })

  test('a refused image costs neither earlier nor later ones', async () => {
    const { server, ask, last } = await setUp(format)
    const read = { calls: [READ] }
    server.script(read, read, { error: { status: 400, message: 'Could not process image' } }, read, {})
    const history: MessageBody[] = [user('Hi')]
    for (const size of [1, 2, 3]) history.push(...answeredWith(await ask(history), [png(size)]))
    await ask(history)
    expect(imagesIn(last())).toEqual(dataOf(png(1), png(3)))
  })
})

test('a small context keeps working however many images are read', async () => {
  const { server, ask, last } = await setUp('ollama', { contextWindow: 8192 })
  const history: MessageBody[] = [user('Hi')]
  for (let size = 1; size <= 12; size++) {
    server.script({ calls: [READ] })
    history.push(...answeredWith(await ask(history), [png(size * 3)]))
  }
  expect(imagesIn(last()).at(-1)).toBe(png(33).data)
  expect(last().messages[2]?.text).toContain('too many images. Read it again')
})

test('a request has a bounded load of images, and each that is left out is named and stays out', () => {
  const large = png(900_000)
  const steps = fc.array(fc.array(fc.boolean(), { maxLength: 50, size: 'max' }), { maxLength: 8 })
  const property = fc.property(steps, (sizes) => {
    const history: MessageBody[] = [user('Hi')]
    const sent: number[] = []
    for (const [step, flags] of sizes.entries()) {
      const call = { type: 'tool_call', id: `c${step}`, name: 'read_file', arguments: '{}' } as const
      history.push(
        ...answeredWith(
          foreignReply([call]),
          flags.map((big) => (big ? { ...large } : png())),
        ),
      )
      const entries = viewHistory(history, { origin: 'here', images: { vision: true }, omissions: [] })
      const results = entries.filter((entry) => entry.role === 'tool')
      const images = results.flatMap((result) => result.images)
      expect(images.length).toBeLessThanOrEqual(40)
      expect(images.reduce((sum, { data }) => sum + data.length, 0)).toBeLessThanOrEqual(16_000_000)
      expect(estimatePrompt({ system: '', tools: [], entries })).toBeGreaterThan(images.length * 1000)
      expect(results.at(-1)!.images.length).toBeGreaterThanOrEqual(Math.min(flags.length, 13))
      for (const [index, { text, images }] of results.entries()) {
        expect(images.length + text.split('cannot see it').length - 1).toBe(sizes[index]!.length)
        expect(images.length).toBeLessThanOrEqual(sent[index] ?? Infinity)
        sent[index] = images.length
      }
    }
  })
  fc.assert(property, { seed: 4, numRuns: 25 })
})

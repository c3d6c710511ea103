import { join } from 'node:path'
import { expect, inject, onTestFinished, test } from 'vitest'
import { CONTEXT, expectCacheReused, readAWord, startLoom } from './live-loom'
import { startLlamaServer } from './programs'

async function start(context: number, ...args: string[]) {
  const server = await startLlamaServer(inject('gguf'), context, ...args)
  onTestFinished(server.stop)
  return startLoom({ provider: 'openai', model: 'live', base_url: `${server.url}/v1` })
}

test("a call and its result, with the model's own template", async () => {
  const loom = await start(CONTEXT)
  const facts = await loom.facts()
  expect(facts).toMatchObject({ context_window: CONTEXT, vision: false })
  expect(facts.reported).toEqual(expect.arrayContaining(['context_window', 'tools', 'vision']))

  const replies = await readAWord(loom)
  expect(replies[0].opaque?.calls_as_text === true).toBe(!facts.tools)
  expectCacheReused(replies)
})

test('a native call and its result, with a template that takes tools', async () => {
  const loom = await start(CONTEXT, '--chat-template-file', join(import.meta.dirname, 'tools.jinja'))
  expect(await loom.facts()).toMatchObject({ tools: true })

  const replies = await readAWord(loom)
  expect(replies[0].opaque?.calls_as_text).toBeUndefined()
  expectCacheReused(replies)
})

test('the model summarises a conversation in a small window, and goes on from the summary', async () => {
  const session = await (await start(4096)).session()
  const rooms = Array.from({ length: 40 }, (_, n) => `Room ${n + 1} needs ${(n * 7) % 30} chairs and a lamp.`)
  await session.say(`We are furnishing a school. ${rooms.join(' ')} Just say OK.`)
  await session.say('Thank you. Say OK again.')
  const before = (await session.stored()).context

  const notice = (await session.compact()).messages.findLast((message) => message.role === 'notice')
  console.log(notice?.text, notice?.compaction)
  expect(notice?.compaction).toMatchObject({ kind: 'summary', digest: expect.stringMatching(/\w/) })
  expect(notice?.usage?.output_tokens).toBeGreaterThan(0)

  const reply = (await session.say('Say OK once more.')).messages.find(
    (message) => message.role === 'assistant',
  )
  expect(reply?.usage.input_tokens).toBeLessThan(before!.used)
})

import { expect, test } from 'vitest'
import { answered, READ, setUp, sse, user } from '../testing/harness'

test("stores nothing on the server, and sends back the encrypted reasoning and each message's phase", async () => {
  const { server, ask, last } = await setUp('responses')
  server.script({ thinking: 'Hm', text: 'Reading.', calls: [READ] }, {})
  await ask([user('Hi'), ...answered(await ask())])
  expect(server.rejections).toEqual([])
  expect(last().body).toMatchObject({
    store: false,
    reasoning: { summary: 'auto' },
    tools: [{ strict: false }],
    input: [
      { role: 'user' },
      { type: 'reasoning', encrypted_content: expect.any(String) },
      { role: 'assistant', phase: 'commentary', id: expect.stringMatching(/^msg/) },
      { type: 'function_call', id: expect.stringMatching(/^fc/) },
      { type: 'function_call_output' },
    ],
  })
})

test('a model without reasoning is asked for it only once', async () => {
  const { server, ask } = await setUp('responses', { thinking: 'none' })
  server.script({ calls: [READ] }, {})
  await ask([user('Hi'), ...answered(await ask())])
  expect(server.rejections).toHaveLength(1)
})

test('an account that may not see summaries keeps its reasoning', async () => {
  const { server, ask, last } = await setUp('responses')
  server.script(
    {
      error: { status: 400, message: 'Your organization must be verified to generate reasoning summaries.' },
    },
    {},
  )
  await ask()
  expect([last().body.reasoning, last().body.include]).toEqual([undefined, ['reasoning.encrypted_content']])
})

test('reads a reply that a gateway gives only at the end', async () => {
  const { server, ask } = await setUp('responses')
  const output = [
    { type: 'message', content: [{ type: 'output_text', text: 'Reading.' }] },
    { type: 'function_call', call_id: 'a', name: 'read_file', arguments: '{}' },
  ]
  server.script({ raw: sse({ type: 'response.completed', response: { output } }) })
  expect((await ask()).parts).toMatchObject([{ text: 'Reading.' }, { id: 'a', name: 'read_file' }])
})

test('an overflow that is reported inside the stream is not retried', async () => {
  const { server, ask } = await setUp('responses')
  server.script({ raw: sse({ type: 'error', code: 'context_length_exceeded', message: 'Too much.' }) })
  await expect(ask()).rejects.toMatchObject({ code: 'context_overflow' })
})

import { expect, test } from 'vitest'
import type { Step } from '../../e2e/model-server'
import { call } from './testing/fixture'
import { prose, startSmall } from './testing/small-window'

/** A dollar for each 100 tokens that the model reads, so that one request passes each limit here. */
const model = { price: { input: 10_000, output: 0 } }
const LOOK: Step = { calls: [call.read('a')] }
const files = { a: 'a' }

test('a turn and its session show what they cost, summaries included', async () => {
  const { loom, say, compact } = await startSmall({ model: { price: { input: 2, output: 10 } } })
  const turns = [await say('Write', { text: prose('flax', 5000) }), await compact()]
  for (const { usage, cost } of turns) {
    expect(usage.output_tokens).toBeGreaterThan(0)
    expect(cost).toBeCloseTo((usage.input_tokens * 2 + usage.output_tokens * 10) / 1e6, 9)
  }
  const { session } = await loom.view()
  expect(session.cost).toBeCloseTo((turns[0]?.cost ?? 0) + (turns[1]?.cost ?? 0), 9)
  expect(session.usage.input_tokens).toBe(
    (turns[0]?.usage.input_tokens ?? 0) + (turns[1]?.usage.input_tokens ?? 0),
  )
})

test("a turn's limit stops it before the next request, and going on counts anew", async () => {
  const { loom, say, steps } = await startSmall({ model, files, spending_limit: { per_turn: 0.5 } })
  const { error } = await say('Look', LOOK, { text: 'Done.' })
  expect(error).toMatchObject({
    code: 'spending_limit',
    message: expect.stringContaining('your limit is $0.50'),
  })
  expect(steps()).toHaveLength(1)
  await loom.service.call('sessions.retry', { session_id: loom.id })
  expect(await loom.next('turn_ended')).toMatchObject({ status: 'completed', text: 'Done.' })
})

test("a session's limit holds for later turns and summaries, until it is raised in the settings", async () => {
  const { loom, server, say, compact } = await startSmall({ model, spending_limit: { per_session: 0.5 } })
  await say('Write', { text: prose('flax', 5000) })
  expect((await say('More')).error?.message).toMatch(/^This session has cost \$\d/)
  expect((await compact()).error?.code).toBe('spending_limit')
  expect(server.requests).toHaveLength(1)
  expect(await loom.service.call('settings.update', { spending_limit: {} })).toMatchObject({
    spending_limit: {},
  })
  await loom.turn()
})

test('a model without a price has no cost, and Loom says once that the limit cannot count it', async () => {
  const { loom } = await startSmall({ files, spending_limit: { per_turn: 0.5 } })
  await loom.turn([call.read('a')])
  await loom.turn()
  expect((await loom.view()).session.cost).toBeNull()
  expect(loom.notices).toMatchObject([
    { warning: true, text: expect.stringContaining('whose price is unknown') },
  ])
})

import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { stringify } from 'yaml'
import { createFixture, type Fixture } from '../../service/testing/fixture'
import { loom } from '../testing/run-cli'

const LONG_REPLY = { text: 'Here is one more sentence about the shop. '.repeat(150) }

async function withPricedModel(): Promise<Fixture> {
  const fixture = await createFixture()
  const main = { ...fixture.server.config('ollama'), price: { input: 3, output: 15 } }
  writeFileSync(join(fixture.home, 'config.yaml'), stringify({ models: { main } }))
  fixture.server.traits.sideReply = () => ({ text: 'They spoke of ``` tea.' })
  return fixture
}

test('the conversation sets thinking, shows its context and compacts', async () => {
  const fixture = await withPricedModel()
  fixture.server.script(LONG_REPLY, { text: 'Still here.' })
  const lines = ['/context', '/compact', '/thinking hard', 'Hello', '/thinking on', '/compact the prices']
  const input = [...lines, '/compact/a.md is a path', '/context', '/thinking default'].join('\n')
  const { stdout } = await loom(fixture, ['cowork', '--thinking', 'off'], input)

  expect(stdout).toMatch(/takes 32,768 tokens.*nothing to compact.*The levels are.*Thinking is on/s)
  expect(stdout).toMatch(/Summarising.*\nSummarised .*: [\d,]+ → [\d,]+ tokens\.\n/)
  expect(stdout).toMatch(/Still here.*Context: [\d,]+ of 32,768.*Cache hits.*Cost: \$0\.0.*model’s default/s)
  const [first, summary, last] = fixture.server.requests
  expect([first?.body.think, summary?.purpose, last?.body.think]).toEqual([false, 'summary', true])
  expect(summary?.messages[0]?.text).toContain('the prices')
  expect(last?.messages.at(-1)?.text).toContain('/compact/a.md is a path')
})

test('a script compacts a session, and the export marks the place', async () => {
  const fixture = await withPricedModel()
  fixture.server.script(LONG_REPLY)
  const refused = await loom(fixture, ['cowork', '-p', '/compact'])
  expect([refused.code, refused.stderr]).toEqual([2, expect.stringContaining('--resume')])
  const id = String((await loom(fixture, ['cowork', '-p', 'Hello', '--json'])).events.at(-1)?.id)

  const { code, events } = await loom(fixture, ['cowork', '-p', '/compact', '--resume', id, '--json'])
  const sizes = { tokens_before: expect.any(Number), tokens_after: expect.any(Number) }
  expect(code).toBe(0)
  expect(events).toMatchObject([
    { type: 'start', id },
    { type: 'activity', text: expect.stringContaining('Summarising') },
    { type: 'notice', text: expect.any(String), compaction: { kind: 'summary', ...sizes } },
    { type: 'result', id, status: 'completed', cost: expect.any(Number) },
  ])
  const { stdout } = await loom(fixture, ['sessions', 'export', id])
  expect(stdout).toContain(LONG_REPLY.text)
  expect(stdout).toMatch(/\*\*Summarised .* tokens\.\*\*.*\n\n````text\n[^]*They spoke of ``` tea\./)
})

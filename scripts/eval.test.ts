import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { stringify } from 'yaml'
import { openKeys } from '../src-main/config/keys'
import { serverOf } from '../src-main/service/model-access'
import { call, createFixture, type Fixture } from '../src-main/service/testing/fixture'
import { tempFolder } from '../src-main/testing/temp'
import { evaluate } from '../eval/evaluate'
import { JOBS } from '../eval/jobs'
import { SOLUTIONS } from '../eval/testing/solutions'

async function run({ home }: Pick<Fixture, 'home'>, args: string[], folder = tempFolder()): Promise<string> {
  const lines: string[] = []
  await evaluate(['--folder', folder, ...args], (line) => lines.push(line), home)
  return lines.join('\n')
}

test(
  'every job can be passed with the tools and permissions that a model gets',
  { timeout: 90_000 },
  async () => {
    const fixture = await createFixture()
    expect(Object.keys(SOLUTIONS)).toEqual(JOBS.map(({ name }) => name))
    fixture.server.script(...Object.values(SOLUTIONS).flat())
    const folder = tempFolder()

    expect(await run(fixture, [], folder)).toContain('Score: 20 of 20.')
    expect(readFileSync(join(folder, 'read-file.md'), 'utf8')).toContain('The door code is 4417.')
    expect(existsSync(join(folder, 'workspace'))).toBe(false)
    expect(new Set(fixture.server.requests.map(({ system }) => system)).size).toBe(1)
  },
)

test("it borrows the user's model, key and price, and none of their permissions or history", async () => {
  const { server, workspace: outside, resultsSent } = await createFixture()
  server.traits.apiKey = 'saved-key'
  const paid = { ...server.config('anthropic'), price: { input: 3, output: 15 } }
  const models = { first: server.config('chat'), paid }
  const config = stringify({ models, permissions: { mode: 'auto', sandbox: 'off' } })
  const home = tempFolder({ 'config.yaml': config })
  await openKeys(home).set('paid', serverOf(paid), 'saved-key')
  const before = readdirSync(home, { recursive: true })
  const calls = [
    call.write(join(outside, 'a.txt'), ''),
    call.shell(`touch ${join(outside, 'b.txt')}`),
    { name: 'web_fetch', arguments: { url: `${server.url}/page` } },
    { name: 'ask_user', arguments: { question: 'Which door?' } },
  ]
  server.script({ calls }, { text: 'It is 1234.' })

  const report = await run({ home }, ['--model', 'paid', 'read-file'])
  expect(report).toMatch(
    /FAIL {2}read-file +2 steps, [\d,]+ tokens in .*, \$0\.\d+\n +The answer does not say 4417\./,
  )
  expect(report).toContain('Score: 0 of 1.')
  expect(resultsSent()).toEqual(
    ['Stay in the workspace', 'Stay in the workspace', 'forbids', 'Decide yourself'].map((words) =>
      expect.stringContaining(words),
    ),
  )
  expect(readdirSync(outside)).toEqual([])
  expect(readdirSync(home, { recursive: true })).toEqual(before)
  expect(readFileSync(join(home, 'config.yaml'), 'utf8')).toBe(config)
})

test.each([
  ['--steps', 'Stopped after 1 step.', [{ calls: [call.read('notes.txt')] }]],
  ['--seconds', 'Stopped after 1 second.', []],
])('%s stops a model that does not finish', async (flag, reason, steps) => {
  const fixture = await createFixture()
  fixture.server.script(...steps, { silence: new Promise(() => undefined) })
  expect(await run(fixture, [flag, '1', 'read-file'])).toContain(reason)
})

test('a refused key ends the run without a score', async () => {
  const fixture = await createFixture()
  fixture.server.script({ error: { status: 401 } })
  await expect(run(fixture, [])).rejects.toThrow(/key/)
})

test.each([
  [['--model', 'nope'], 'Choose one of: main, other.'],
  [['read-fiel'], 'There is no job named "read-fiel".'],
  [['--steps', '0'], '--steps takes a whole number'],
])('%j is refused with the way out', async (args, message) => {
  await expect(run(await createFixture(), args)).rejects.toThrow(message)
})

test('a workspace folder that is there already is left alone', async () => {
  const folder = tempFolder({ 'workspace/mine.txt': 'Mine' })
  await expect(run(await createFixture(), [], folder)).rejects.toThrow('is in the way')
  expect(readdirSync(join(folder, 'workspace'))).toEqual(['mine.txt'])
})

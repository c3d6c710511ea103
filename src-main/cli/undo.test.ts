import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { call, createFixture } from '../service/testing/fixture'
import { treeOf } from '../testing/tree'
import { loom } from './testing/run-cli'

const TURN = ['cowork', '-p', 'Go', '--permission-mode', 'auto']

test('the terminal says how a change was seen, and what is not covered', async () => {
  const fixture = await createFixture({ files: { a: 'a', 'node_modules/x': '' } })
  fixture.server.script({ calls: [call.shell('rm -r a node_modules')] }, { text: 'Done.' })
  const { stderr } = await loom(fixture, TURN)
  expect(stderr).toMatch(/1 change seen during.*node_modules \(deleted\)/s)
  const id = String((await loom(fixture, ['sessions', '--json'])).json[0]?.id)
  expect((await loom(fixture, ['changes', id])).stdout).toMatch(
    /\(seen during the command\) +a\n.*node_modules/s,
  )
  expect((await loom(fixture, ['undo', id, '--dry-run'])).stdout).toMatch(
    /^Would bring back a \(seen during the command\)\n.*node_modules \(deleted\).*outside the workspace/s,
  )
})

test('a script hears of a workspace that is too large', async () => {
  const fixture = await createFixture({ files: { a: '', b: '' }, snapshots: { max_files: 1 } })
  fixture.server.script({ calls: [call.shell('true')] }, { text: 'Done.' })
  const { events } = await loom(fixture, [...TURN, '--json'])
  expect(events.filter(({ type }) => type === 'notice')).toEqual([
    { type: 'notice', text: expect.stringContaining('too large to snapshot') },
  ])
})

test('with nobody to ask, nothing is written or run without a snapshot', async () => {
  const fixture = await createFixture({ files: { a: 'a' } })
  writeFileSync(join(fixture.home, 'snapshots'), 'not a folder')
  fixture.server.script({ calls: [call.write('b', 'b'), call.shell('rm a')] }, { text: 'Done.' })
  await loom(fixture, TURN)
  expect(Object.keys(treeOf(fixture.workspace))).toEqual(['a'])
  expect(fixture.resultsSent()).toEqual(Array(2).fill(expect.stringMatching(/could not save a copy.*Nobody/)))
})

test(
  'in a workspace large enough for several threads, the smallest changes are all found',
  { timeout: 60_000 },
  async () => {
    const files = Object.fromEntries(Array.from({ length: 1500 }, (_, n) => [`${n % 30}/${n}`, 'aaaa']))
    const fixture = await createFixture({ files })
    mkdirSync(join(fixture.workspace, 'old'))
    const first = treeOf(fixture.workspace)
    const sameSizeAndTime = (path: string) =>
      `cp -p ${path} old/t; printf bbbb > ${path}; touch -r old/t ${path}; rm old/t`
    // The first looks make the list for the threads. The changes lie at both ends of it.
    const warmUp = Array.from({ length: 3 }, () => call.shell('sleep 0.15'))
    const changing = [0, 1, 9, 29].map((n) =>
      call.shell(
        `${sameSizeAndTime(`${n}/${n}`)}; chmod +x ${n}/${n + 30}; rm ${n}/${n + 60}; touch ${n}/new`,
      ),
    )
    fixture.server.script({ calls: [...warmUp, ...changing] }, { text: 'Done.' })
    const id = String((await loom(fixture, [...TURN, '--json'])).events[0]?.id)
    expect((await loom(fixture, ['changes', id, '--json'])).json).toHaveLength(16)
    await loom(fixture, ['undo', id])
    expect(treeOf(fixture.workspace)).toEqual(first)
  },
)

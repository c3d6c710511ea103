import { existsSync, mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { expect, it } from 'vitest'
import { JOURNAL, swap, withPackagesLocked } from '../../locks/package-swap'
import { tempFolder } from '../../testing/temp'
import { treeOf } from '../../testing/tree'
import { listProcesses } from '../catalog'
import { Staging } from './staging'

const FILES = {
  'processes/a.yaml': 'name: a\nversion: file',
  'processes/a/process.yaml': 'name: a\nversion: old',
  'packages/staging/1/package/process.yaml': 'name: a\nversion: new',
}
const MOVES = [
  { from: 'processes/a', to: 'packages/staging/1/a' },
  { from: 'processes/a.yaml', to: 'packages/a.yaml' },
  { from: 'packages/staging/1/package', to: 'processes/a' },
]

/** The home as a kill leaves it after this many of the moves. */
function killedAfter(count: number): string {
  const home = tempFolder({ ...FILES, [`processes/${JOURNAL}`]: JSON.stringify(MOVES) })
  for (const { from, to } of MOVES.slice(0, count)) renameSync(join(home, from), join(home, to))
  return home
}

it.each([
  [0, ['a', 'a.yaml']],
  [1, ['a', 'a.yaml']],
  [2, ['a', 'a.yaml']],
  [3, ['a']],
])('the next Loom that looks mends an update that was killed after %i renames', async (count, names) => {
  const home = killedAfter(count)
  const found = (await listProcesses({ home })).find(({ name }) => name === 'a')
  expect(found?.definition?.version).toMatch(count === MOVES.length ? /new/ : /old|file/)
  expect(readdirSync(join(home, 'processes')).sort()).toEqual(names)
})

it('clearing stale staging first takes back the earlier package from it', async () => {
  const home = killedAfter(2)
  await (await Staging.open(home, new AbortController().signal)).drop()
  expect(existsSync(join(home, 'processes/a/process.yaml'))).toBe(true)
  expect(readdirSync(join(home, 'packages/staging'))).toEqual([])
})

it('a rename that fails takes back those before it', async () => {
  const home = tempFolder(FILES)
  mkdirSync(join(home, 'processes/full/x'), { recursive: true })
  const before = treeOf(join(home, 'processes'))
  const moves = [...MOVES.slice(0, 2), { from: 'packages/staging/1/package', to: 'processes/full' }].map(
    ({ from, to }) => ({ from: join(home, from), to: join(home, to) }),
  )
  await expect(withPackagesLocked(home, () => swap(home, moves))).rejects.toThrow('rename')
  expect(treeOf(join(home, 'processes'))).toEqual(before)
})

it.each(['drop', 'dropNow'] as const)(
  '%s spares what an unfinished swap has yet to take back',
  async (drop) => {
    const home = tempFolder({ 'processes/a/process.yaml': 'name: a' })
    const staging = await Staging.open(home, new AbortController().signal)
    const to = relative(home, join(staging.folder, 'a'))
    const moves = [{ from: 'processes/a', to }, MOVES[2]]
    writeFileSync(join(home, 'processes', JOURNAL), JSON.stringify(moves))
    renameSync(join(home, 'processes/a'), join(home, to))
    await staging[drop]()
    expect((await listProcesses({ home })).map(({ name }) => name)).toContain('a')
  },
)

import { copyFileSync, readdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect } from 'vitest'
import { Driver } from '../../../src-main/service/testing/driver'
import { tempFolder } from '../../../src-main/testing/temp'
import { FORMATS } from '../../model-server'
import { expectSoundDatabase, expectSoundHome, expectWholeSnapshots, historyOf } from '../checks'
import { digestOf, type Draw, processesOf, type Scene, type Tree } from './scene'
import { factsOf, type Victim } from './victim'

const TEMPORARY = /^\.loom-.*\.tmp$/

/** What a kill left, and what may be asked of it. */
export interface Aftermath {
  scene: Omit<Scene, 'session'> & { session?: string }
  victim: Victim
  /** Whether the kill landed inside its phase. */
  isInside: boolean
  /** Each state that the work takes the workspace through. */
  versions: Tree[]
  /** Those of which recovery must leave one. A command has none, since it may stop anywhere. */
  outcomes?: Tree[]
  /** Facts that were stored before the victim started. */
  earlier?: string[]
  /** The phase's own checks, after recovery. */
  check?(loom: Driver): Promise<void>
}

/** One way to put Loom into a phase, and kill it there. */
export type Way = (draw: Draw) => Promise<Aftermath>

/** A home with a copy of the database, so that the next Loom finds the real one just as the kill left it. */
export function asLeft(home: string): string {
  const copy = tempFolder()
  for (const name of readdirSync(home).filter((each) => /^state\.db(-wal|-journal)?$/.test(each)))
    copyFileSync(join(home, name), join(copy, name))
  const db = new Sqlite(join(copy, 'state.db'))
  db.pragma('user_version')
  db.close()
  return copy
}

/** What must hold before any Loom has had the chance to mend something. */
export async function expectNoDamage(aftermath: Aftermath): Promise<void> {
  const { scene, outcomes } = aftermath
  expectSoundDatabase(asLeft(scene.home))
  expectWholeSnapshots(scene.home)
  if (!scene.draw.isHurried) await expectNothingRunning(scene)
  // A command may still be moving files.
  if (outcomes || !scene.draw.isHurried) expectWholeFiles(aftermath)
}

function expectWholeFiles({ scene, versions }: Aftermath): void {
  const files = Object.entries(digestOf(scene.workspace)).filter(([, entry]) => !entry.endsWith(' folder'))
  const strange = files.filter(
    ([path, entry]) => !TEMPORARY.test(basename(path)) && versions.every((tree) => tree[path] !== entry),
  )
  expect(strange, 'half-written files').toEqual([])
}

/** Starts the next Loom, and asks for everything. */
export async function expectRecovery(aftermath: Aftermath): Promise<void> {
  const { scene, victim, outcomes, earlier = [] } = aftermath
  const loom = await Driver.open(scene, { id: scene.session })
  await expectNothingRunning(scene)
  expectSoundHome(scene.home)

  expectWholeFiles(aftermath)
  const tree = digestOf(scene.workspace)
  const temporary = Object.keys(tree).filter((path) => TEMPORARY.test(basename(path)))
  expect(temporary, 'temporary files').toEqual([])
  if (outcomes) expect(outcomes, 'a call or an undo happens whole or not at all').toContainEqual(tree)

  const stored = new Set(historyOf(scene.home, loom.id).flatMap(factsOf))
  const lost = [...earlier, ...victim.acknowledged].filter((fact) => !stored.has(fact))
  expect(lost, 'acknowledged, and lost').toEqual([])

  await aftermath.check?.(loom)
  await expectToResume(loom, scene.draw)

  // The changelog is whole if, and only if, undoing it gives back the first tree.
  const undo = await loom.undo({ include_uncertain: !outcomes })
  expect(digestOf(scene.workspace), `after the undo (${undo.status})`).toEqual(scene.first)
  expectSoundHome(scene.home)
}

async function expectNothingRunning(scene: Aftermath['scene']): Promise<void> {
  const names = async (): Promise<string[]> => (await processesOf(scene)).map(({ name }) => name)
  await expect.poll(names, { message: 'left running' }).toEqual([])
}

/** The model server refuses a history that its format does not allow. */
async function expectToResume(loom: Driver, { format }: Draw): Promise<void> {
  const { server } = loom.fixture
  server.traits.route = () => ({ text: 'Back.' })
  server.traits.sideReply = () => ({ text: 'NOTES: it went on.' })
  for (const model of new Set([format, ...FORMATS])) {
    await loom.service.call('sessions.update', { session_id: loom.id, model })
    await loom.send('Again')
    expect(await loom.next('turn_ended'), model).toMatchObject({ status: 'completed', text: 'Back.' })
    expect(server.requests.at(-1)?.format).toBe(model)
  }
}

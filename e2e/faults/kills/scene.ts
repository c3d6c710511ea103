import { createHash, randomUUID } from 'node:crypto'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { parseDocument } from 'yaml'
import { Driver } from '../../../src-main/service/testing/driver'
import {
  call,
  createFixture,
  type Fixture,
  type FixtureOptions,
} from '../../../src-main/service/testing/fixture'
import { listProcesses, type ProcessInfo } from '../../../src-main/shell/process-list'
import { signalProcess } from '../../../src-main/shell/process-tree'
import { treeOf } from '../../../src-main/testing/tree'
import { type Format, FORMATS } from '../../model-server'

/** What the seed and a kill's number decide. */
export interface Draw {
  via: 'cli' | 'serve'
  format: Format
  /** Fractions from 0 to 1: which event of the phase to aim at, and how long to wait after it. */
  event: number
  delay: number
  /** The next Loom comes at once, as one that is already open would, and not after the commands have ended. */
  isHurried: boolean
}

export type Tree = Record<string, string>

export interface Stage extends Fixture {
  draw: Draw
  /** A variable that only this kill's processes have. */
  mark: string
  /** More variables for the Loom that is killed. */
  env?: NodeJS.ProcessEnv
}

export interface Scene extends Stage {
  session: string
  /** The workspace before the session changed it. */
  first: Tree
}

/** Each entry with its mode and a hash of its bytes. */
export function digestOf(folder: string): Tree {
  const shorten = (entry: string): string =>
    entry.length < 80 ? entry : `${entry.slice(0, 20)}… ${createHash('sha1').update(entry).digest('hex')}`
  return Object.fromEntries(Object.entries(treeOf(folder)).map(([path, entry]) => [path, shorten(entry)]))
}

export function numbered(
  count: number,
  pathOf: (n: number) => string,
  word = 'file',
): Record<string, string> {
  return Object.fromEntries(Array.from({ length: count }, (_, n) => [pathOf(n), `${word} ${n}\n`]))
}

export async function processesOf({ mark }: Stage): Promise<ProcessInfo[]> {
  return (await listProcesses(-1, mark)).filter(({ marked }) => marked)
}

export function configure({ home }: Fixture, path: string[], value: object): void {
  const file = join(home, 'config.yaml')
  const config = parseDocument(readFileSync(file, 'utf8'))
  config.setIn(path, value)
  writeFileSync(file, String(config))
}

/** A home with no database yet, and a model named after each wire format. */
export async function setStage(draw: Draw, options: FixtureOptions = {}): Promise<Stage> {
  const fixture = await createFixture({ format: draw.format, ...options })
  for (const format of FORMATS) configure(fixture, ['models', format], fixture.server.config(format))
  const stage = { ...fixture, draw, mark: `KILLED_${randomUUID().replaceAll('-', '')}` }
  onTestFinished(async () => {
    for (const { pid } of await processesOf(stage)) signalProcess(pid, 'SIGKILL')
  })
  return stage
}

/** A stage with a session that has something to lose: a turn that changed a file, and what `prepare` adds. */
export async function setScene(
  draw: Draw,
  options: FixtureOptions = {},
  prepare?: (loom: Driver) => Promise<unknown>,
): Promise<Scene> {
  const stage = await setStage(draw, options)
  const first = digestOf(stage.workspace)
  const loom = await Driver.open(stage, { mode: 'auto' })
  await loom.turn([call.write('earlier.txt', 'earlier\n')])
  await prepare?.(loom)
  await loom.service.close()
  return { ...stage, session: loom.id, first }
}

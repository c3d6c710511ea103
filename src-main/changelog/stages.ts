import { dirname } from 'node:path'
import type { StoredWrite } from '../store/journal'
import { temporaryBeside } from '../workspace/atomic-write'
import { Pacer } from '../workspace/pacer'
import type { ScanClient } from './scan/client'

/** Handing more to a thread at once would hold this one up. */
const MAX_STAGE = 2000

/** Fewer files do not repay the start of a thread. */
export const WORTH_A_THREAD = 50

/** Writes that may run side by side, but for those in one folder, which keep their order and share a temporary name. */
export type Stage = StoredWrite[]

/** Neighbours in the list are one stage if they all remove a plain file, or all leave one. */
export async function stagesOf(writes: StoredWrite[]): Promise<Stage[]> {
  const stages: Stage[] = []
  const pacer = new Pacer()
  let last: string | undefined
  for (const write of writes) {
    if (pacer.due) await pacer.rest()
    const isPlain = [write.before, write.after].every(({ type }) => type === 'file' || type === 'absent')
    const kind = isPlain ? write.after.type : undefined
    if (kind === undefined || kind !== last || stages.at(-1)?.length === MAX_STAGE) stages.push([])
    last = kind
    stages.at(-1)?.push(write)
  }
  return stages
}

export function byFolder(stage: Stage): Iterable<StoredWrite[]> {
  const folders = new Map<string, StoredWrite[]>()
  for (const write of stage) {
    const inFolder = folders.get(dirname(write.path)) ?? []
    inFolder.push(write)
    folders.set(dirname(write.path), inFolder)
  }
  return folders.values()
}

/** Has the scanner's thread carry out a long stage. Gives the writes that are still to do. */
export async function writeInBulk(scanner: ScanClient, operation: number, stage: Stage): Promise<Stage> {
  if (stage.length < WORTH_A_THREAD) return stage
  const restores = stage.map(({ path, before, after }, index) => {
    return { path, before, after, temporary: temporaryOf(operation, path, index) }
  })
  const left = new Set(await scanner.send({ type: 'restore', restores }))
  return stage.filter(({ path }) => left.has(path))
}

export function temporaryOf(operation: number, path: string, index?: number): string {
  return temporaryBeside(path, index === undefined ? `write-${operation}` : `write-${operation}-${index}`)
}

/** Every name that a crash may have left beside the stage's paths. */
export function temporariesOf(operation: number, stage: Stage): Set<string> {
  return new Set(
    stage.flatMap(({ path }, index) => [temporaryOf(operation, path), temporaryOf(operation, path, index)]),
  )
}

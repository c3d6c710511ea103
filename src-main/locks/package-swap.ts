import { existsSync } from 'node:fs'
import { lstat, mkdir, readFile, rm, stat } from 'node:fs/promises'
import { dirname, join, relative } from 'node:path'
import { z } from 'zod'
import { LoomError, messageOf } from '../errors'
import { parseJson } from '../parse-json'
import { renamePatiently, writeAtomic } from '../workspace/atomic-write'
import { unlessCode } from '../workspace/paths'
import { underLock } from './under-lock'

/** In the processes folder, for as long as a swap is unfinished, also one of skills. */
export const JOURNAL = '.loom-swap.json'

const MAX_READS = 3
const ABSENT = ['ENOENT', 'ENOTDIR']

const Moves = z.array(z.object({ from: z.string(), to: z.string() }))
export type Move = z.infer<typeof Moves>[number]

const journalOf = (home: string): string => join(home, 'processes', JOURNAL)

export async function exists(path: string): Promise<boolean> {
  return (await unlessCode(lstat(path), ABSENT)) !== undefined
}

/** While this holds, a staging folder may have the only copy of an earlier package. */
export function isUnfinished(home: string): boolean {
  return existsSync(journalOf(home))
}

/** Runs the work while no other Loom changes the user's processes or skills, and after mending what a kill left there. */
export function withPackagesLocked<Result>(
  home: string,
  work: () => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  // Released versions take the lock by this name too.
  const lock = { home, kind: 'download', subject: journalOf(home).toLowerCase() }
  return underLock(lock, () => mend(home).then(work), { signal })
}

/** Reads the user's processes or skills as they are before or after a swap, and never in its middle. */
export async function whileSettled<Result>(home: string, read: () => Promise<Result>): Promise<Result> {
  const journal = journalOf(home)
  const stamp = async (): Promise<bigint | undefined> =>
    (await unlessCode(stat(dirname(journal), { bigint: true }), ABSENT))?.mtimeNs
  for (let reads = 0; reads < MAX_READS; reads++) {
    const before = await stamp()
    if (await exists(journal)) break
    const result = await read()
    if (!(await exists(journal)) && (await stamp()) === before) return result
  }
  return withPackagesLocked(home, read)
}

/** Makes all of the moves or none: the last one decides. The caller holds the lock. */
export async function swap(home: string, moves: Move[]): Promise<void> {
  const journal = journalOf(home)
  await mkdir(dirname(journal), { recursive: true, mode: 0o700 })
  // Relative, as Loom's home may move before the next Loom looks.
  const noted = moves.map(({ from, to }) => ({ from: relative(home, from), to: relative(home, to) }))
  await rm(`${journal}.tmp`, { force: true })
  await writeAtomic(journal, JSON.stringify(noted), { temporary: `${journal}.tmp` })
  try {
    for (const { from, to } of moves) {
      await mkdir(dirname(to), { recursive: true, mode: 0o700 })
      await renamePatiently(from, to)
    }
  } finally {
    await mend(home)
  }
}

async function mend(home: string): Promise<void> {
  const journal = journalOf(home)
  const text = await unlessCode(readFile(journal, 'utf8'), ABSENT)
  if (text === undefined) return
  const moves = (Moves.safeParse(parseJson(text)).data ?? [])
    .map(({ from, to }) => ({ from: join(home, from), to: join(home, to) }))
    .reverse()
  try {
    if (moves[0] && !(await isMade(moves[0])))
      for (const move of moves) if (await isMade(move)) await renamePatiently(move.to, move.from)
    await rm(journal)
  } catch (cause) {
    const message = `A change to ${dirname(journal)} was cut off, and Loom cannot take it back: ${messageOf(cause)}. Nothing is lost. Check that folder's permissions, and try again.`
    throw new LoomError('storage', message, { cause })
  }
}

async function isMade({ from, to }: Move): Promise<boolean> {
  return !(await exists(from)) && exists(to)
}

import { randomBytes } from 'node:crypto'
import { lstat, readdir, realpath, rm } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { LoomError, messageOf, systemCode } from '../../errors'
import { announce, type Job } from '../../runner/job'
import { unlessCode } from '../../workspace/paths'
import { readProcess, userProcesses } from '../catalog'
import { installDependencies } from '../dependencies/install'
import { isAsInstalled, stamp } from './fingerprint'
import type { StagedPackage } from './stage'
import { packagesFolder, type Staging } from './staging'
import { exists, type Move, swap, withProcessesLocked } from './swap'

/** Completes the staged copy, and puts it in the place of all that the user has by this name. Gives warnings. */
export async function placePackage(
  name: string,
  { folder, origin }: StagedPackage,
  staging: Staging,
  job: Job,
): Promise<string[]> {
  const { home, signal } = job
  const target = join(userProcesses(home), name)
  async function place(): Promise<string[]> {
    const earlier = await pathsOf(name, home)
    // On a disk that ignores case, it may be listed under another spelling.
    const isListed = (await namesIn(home)).includes(name)
      ? earlier.includes(target)
      : earlier.some((path) => basename(path).toLowerCase() === name)
    if (!isListed && (await exists(target))) earlier.push(await requireNoProcess(target))
    const { moves, notes } = await movesAway(earlier, name, staging, home)
    signal.throwIfAborted()
    await swap(home, [...moves, { from: folder, to: target }])
    return notes
  }
  return explaining(`install "${name}"`, async () => {
    // An earlier try may have left a part.
    await rm(join(folder, 'node_modules'), { recursive: true, force: true, maxRetries: 3 })
    const warnings = await installDependencies(folder, job)
    announce(job, 'Installing the package')
    await stamp(folder, origin)
    return [...warnings, ...(await withProcessesLocked(home, place, signal))]
  })
}

/** Gives notes, or undefined where the user has no process of this name. */
export function removePackage(
  name: string,
  staging: Staging,
  home: string,
  signal: AbortSignal,
): Promise<string[] | undefined> {
  async function remove(): Promise<string[] | undefined> {
    const { moves, notes } = await movesAway(await pathsOf(name, home), name, staging, home)
    if (moves.length === 0) return undefined
    await swap(home, moves)
    return notes
  }
  return explaining(`remove "${name}"`, () => withProcessesLocked(home, remove, signal))
}

async function explaining<Result>(what: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work()
  } catch (cause) {
    if (cause instanceof LoomError || systemCode(cause) === undefined) throw cause
    const message = `Loom could not ${what}: ${messageOf(cause)}. Nothing has changed. Check the disk and the folder's permissions, and try again.`
    throw new LoomError('storage', message, { cause })
  }
}

async function namesIn(home: string): Promise<string[]> {
  const names = (await unlessCode(readdir(userProcesses(home)), ['ENOENT'])) ?? []
  return names.filter((name) => !name.startsWith('.')).sort()
}

/** A process goes by the name in its text, whatever its file or folder is called. */
async function pathsOf(name: string, home: string): Promise<string[]> {
  const paths: string[] = []
  for (const path of (await namesIn(home)).map((each) => join(userProcesses(home), each)))
    if ((await readProcess(path, 'user', userProcesses(home)))?.name === name) paths.push(path)
  return paths
}

async function requireNoProcess(path: string): Promise<string> {
  const other = await readProcess(path, 'user')
  if (!other) return path
  throw new LoomError(
    'blocked',
    `${path} holds another process, "${other.name}". Rename that folder, and try again.`,
  )
}

/** What Loom installed goes with the staging folder. Anything else may be the user's work, and is kept. */
async function movesAway(
  paths: string[],
  name: string,
  staging: Staging,
  home: string,
): Promise<{ moves: Move[]; notes: string[] }> {
  const tag = `${new Date().toISOString().slice(0, 10)}-${randomBytes(3).toString('hex')}`
  const kept = join(await packagesFolder(home), 'kept', `${name}-${tag}`)
  const moves: Move[] = []
  const notes: string[] = []
  for (const from of paths) {
    const isLink = (await lstat(from)).isSymbolicLink()
    const isKept = !isLink && !(await isAsInstalled(from))
    const to = join(isKept ? kept : join(staging.folder, 'earlier'), basename(from))
    moves.push({ from, to })
    if (isKept) notes.push(`The earlier "${name}" was written or changed by hand, so it is kept in ${to}`)
    const real = isLink ? await unlessCode(realpath(from), ['ENOENT', 'ELOOP']) : undefined
    if (real) notes.push(`The earlier "${name}" was a link. What it led to is still in ${real}`)
  }
  return { moves, notes }
}

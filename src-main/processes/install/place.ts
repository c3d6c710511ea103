import { randomBytes } from 'node:crypto'
import { cp, lstat, realpath, rm } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { announce, type Job } from '../../downloads/job'
import { LoomError, messageOf, systemCode } from '../../errors'
import { exists, type Move, swap, withPackagesLocked } from '../../locks/package-swap'
import { isInside, unlessCode } from '../../workspace/paths'
import { installDependencies } from '../dependencies/install'
import { isAsInstalled, stamp } from './fingerprint'
import { processShelf, type Shelf, type Shelved, skillShelf } from './shelf'
import type { ChosenSkill } from './skill-layout'
import type { StagedPackage } from './stage'
import { packagesFolder, type Staging } from './staging'

/** Completes the staged copy, and puts it in the place of all that the user has by this name. Gives warnings. */
export function placePackage(
  name: string,
  { folder, origin }: StagedPackage,
  staging: Staging,
  job: Job,
): Promise<string[]> {
  return explaining(`install "${name}"`, async () => {
    // An earlier try may have left a part.
    await rm(join(folder, 'node_modules'), { recursive: true, force: true, maxRetries: 3 })
    const warnings = await installDependencies(folder, job)
    announce(job, 'Installing the package')
    await stamp(folder, origin)
    return [...warnings, ...(await place(processShelf(job.home), [{ name, path: folder }], staging, job))]
  })
}

/** Likewise, all of them or none. `staging` is on the skills' disk, which the reviewed copy need not be. */
export function placeSkills(
  skills: ChosenSkill[],
  { folder }: StagedPackage,
  staging: Staging,
  job: Job,
): Promise<string[]> {
  return explaining('install the skills', async () => {
    announce(job, 'Installing the skills')
    const copies: Shelved[] = []
    for (const { name, origin } of skills) {
      job.signal.throwIfAborted()
      const path = join(staging.folder, 'package', name)
      await cp(join(folder, name), path, { recursive: true })
      await stamp(path, origin)
      copies.push({ name, path })
    }
    return place(skillShelf(job.home), copies, staging, job)
  })
}

function place(shelf: Shelf, copies: Shelved[], staging: Staging, { signal }: Job): Promise<string[]> {
  async function swapIn(): Promise<string[]> {
    const contents = await shelf.contents()
    const moves: Move[] = []
    const notes: string[] = []
    for (const { name, path } of copies) {
      const away = await movesAway(await inTheWayOf(name, shelf, contents), name, staging, shelf)
      moves.push(...away.moves, { from: path, to: join(shelf.folder, name) })
      notes.push(...away.notes)
    }
    signal.throwIfAborted()
    await swap(shelf.home, moves)
    return notes
  }
  return withPackagesLocked(shelf.home, swapIn, signal)
}

/** Gives notes, or undefined where the shelf has nothing of this name. */
export function removePackage(
  name: string,
  shelf: Shelf,
  staging: Staging,
  signal: AbortSignal,
): Promise<string[] | undefined> {
  async function remove(): Promise<string[] | undefined> {
    const { moves, notes } = await movesAway(
      pathsOf(name, shelf, await shelf.contents()),
      name,
      staging,
      shelf,
    )
    if (moves.length === 0) return undefined
    await swap(shelf.home, moves)
    return notes
  }
  return explaining(`remove "${name}"`, () => withPackagesLocked(shelf.home, remove, signal))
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

/** Only at the shelf's top. What is further down is part of something larger, such as a clone. */
function pathsOf(name: string, { folder }: Shelf, contents: Shelved[]): string[] {
  return contents
    .filter((each) => each.name === name && dirname(each.path) === folder)
    .map(({ path }) => path)
}

async function inTheWayOf(name: string, shelf: Shelf, contents: Shelved[]): Promise<string[]> {
  const target = join(shelf.folder, name)
  const earlier = pathsOf(name, shelf, contents)
  if (!(await exists(target))) return earlier
  // On a disk that ignores case, it may be listed under another spelling.
  const holder =
    contents.find(({ path }) => isInside(target, path)) ??
    contents.find(({ path }) => isInside(target.toLowerCase(), path.toLowerCase()))
  if (!holder) return [...earlier, target]
  if (earlier.includes(holder.path)) return earlier
  throw new LoomError(
    'blocked',
    `${target} holds another ${shelf.kind}, "${holder.name}". Rename that folder, and try again.`,
  )
}

/** What Loom installed goes with the staging folder. Anything else may be the user's work, and is kept. */
async function movesAway(
  paths: string[],
  name: string,
  staging: Staging,
  { home, folder }: Shelf,
): Promise<{ moves: Move[]; notes: string[] }> {
  const tag = `${new Date().toISOString().slice(0, 10)}-${randomBytes(3).toString('hex')}`
  const kept = join(await packagesFolder(home, folder), 'kept', `${name}-${tag}`)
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

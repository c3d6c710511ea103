import { basename } from 'node:path'
import { type Certainty, GUESSED } from '@shared/changes'
import type { SnapshotLimits } from '../../config/schema'
import type { Findings } from '../../store/baselines'
import type { CallOrigin, NewChange, StoredStep } from '../../store/changes'
import type { Watch } from '../../store/watches'
import { describeGap, OVERLAP, recordedElsewhere } from '../gaps'
import { foldersAbove } from '../states'
import { blamer, type Candidate } from './blame'
import { type Comparison, type Difference, differencesOf, entryNow } from './differences'
import type { Known } from './walk'

type OpenCall = Watch & Candidate

/** The call that a look puts its differences down to, unless another of its family fits them better. */
export interface Suspect {
  watch: OpenCall
  /** The other calls that are open in the workspace. */
  others: OpenCall[]
  /** When its process died, if it did. */
  cutOffAt?: number
}

export function findingsOf(
  comparison: Comparison,
  suspect: Suspect,
  limits: SnapshotLimits,
  tooLarge: string | undefined,
): Findings {
  const { watch, others, cutOffAt } = suspect
  const { steps, leftOut } = differencesOf(comparison)
  const isLate = cutOffAt === undefined ? () => false : afterCrash(comparison, steps, cutOffAt)
  const isOnlyCopy = fromOutOfSight(comparison)
  const isSeen = watch.state === 'running' && !mayBeElsewhere(comparison, suspect)
  const certainty: Certainty = isSeen ? 'seen_during' : 'uncertain'
  const kin = others.filter(({ state, session_id }) => state === 'running' && session_id === watch.session_id)
  const blame = blamer([watch, ...kin])
  const strangers = others.filter((other) => !kin.includes(other))

  const unseen = [...leftOut].map(([reason, paths]) => describeGap(reason, paths, limits))
  if (tooLarge) unseen.push(`The workspace grew past ${tooLarge}, so new files are not recorded.`)
  const gaps = new Map([watch, ...others].map((call) => [call, new Set<string>()]))
  for (const call of [watch, ...kin.filter(({ reach }) => !reach?.isWhole)]) gaps.set(call, new Set(unseen))

  const changes = steps.map((difference): NewChange => {
    const { path, before, after } = difference
    const { possible, likely } = blame(path, before.type === 'absent')
    const [maker = watch, ...rivals] = likely
    // An undo leaves a folder that holds others' files, and brings one back with its files, so any call can have it.
    const isFolder = [before, after].every(({ type }) => type === 'directory' || type === 'absent')
    if (possible.length > 1 && !isFolder) for (const call of possible) gaps.get(call)?.add(GUESSED)
    for (const other of strangers) {
      gaps.get(maker)?.add(OVERLAP)
      if (other.state === 'running' || prefixOf(other) !== prefixOf(maker))
        gaps.get(other)?.add(recordedElsewhere(maker, other))
    }
    const step: StoredStep = {
      before,
      after,
      ...(isOnlyCopy(difference) && { only_copy: true }),
      ...(rivals.length > 0 && !isFolder && { rivals: rivals.map(originOf) }),
    }
    return {
      ...originOf(maker),
      path,
      step,
      made_folders: [],
      certainty: isLate(difference) ? 'uncertain' : certainty,
    }
  })
  return {
    session_id: watch.session_id,
    changes,
    calls: [...gaps].map(([call, texts]) => ({ watch: call, gaps: [...texts] })),
  }
}

/** Another folder has the workspace's name, or it went while no Loom was there to tell a move from a deletion. */
function mayBeElsewhere(comparison: Comparison, { cutOffAt }: Suspect): boolean {
  const now = entryNow(comparison, '.')
  return now ? now.inode !== comparison.known.get('.')?.inode : cutOffAt !== undefined
}

/** Tells the sessions of one family apart. */
function prefixOf({ call_id }: Watch): string {
  return call_id.slice(0, call_id.lastIndexOf('/') + 1)
}

function originOf({ turn, call_id, tool }: Watch): CallOrigin {
  return { turn, call_id, tool }
}

/** For a second look that comes long after a crash: whether a step may be younger than the crash, and so the user's. */
function afterCrash(
  comparison: Comparison,
  steps: Difference[],
  time: number,
): (step: Difference) => boolean {
  const { known } = comparison
  const now = (path: string): Known | undefined => entryNow(comparison, path)
  const isTouched = (path: string): boolean => (now(path)?.ctime ?? Infinity) > time
  const isNew = (path: string): boolean => now(path)?.inode !== known.get(path)?.inode
  // Moving a folder leaves the times of all that it holds.
  const isLate = (path: string): boolean =>
    isTouched(path) || [...foldersAbove(path)].some((folder) => isNew(folder) && isTouched(folder))
  const folderOf = (path: string): string => [...foldersAbove(path)].find(now) ?? '.'
  const identity = (entry: Known | undefined): string => `${entry?.inode} ${entry?.mtime}`

  const arrived = steps
    .filter(({ path, after }) => after.type !== 'absent' && isNew(path))
    .map(({ path }) => path)
  const movedLate = new Map(arrived.map((path) => [identity(now(path)), isLate(path)]))
  // A removal has only its folder's time, which a later file explains too. Bringing it back destroys nothing.
  const explained = new Set(arrived.filter(isTouched).map(folderOf))
  return ({ path, after }) => {
    if (after.type !== 'absent') return isLate(path)
    return (
      movedLate.get(identity(known.get(path))) ??
      (isTouched(folderOf(path)) && !explained.has(folderOf(path)))
    )
  }
}

/**
 * Whether a file's content may have come from where no undo can put it back. It is older than the call and was
 * not in the workspace's snapshot, or it is named after a left-out file that went, as `gzip` does.
 */
function fromOutOfSight(comparison: Comparison): (step: Difference) => boolean {
  const { known, updates, startedAt } = comparison
  const stemOf = (path: string): string => basename(path).replace(/(?<=.)\..*/, '')
  const vanished = new Set<string>()
  for (const [path, now] of updates) {
    const state = known.get(path)?.state
    if (!now && state?.type === 'left_out' && ['large', 'excluded', 'cloud'].includes(state.reason))
      vanished.add(stemOf(path))
  }
  let inodes: Set<number> | undefined
  return ({ path, before, after }) => {
    const entry = updates.get(path)
    if (after.type !== 'file' || !entry) return false
    if (before.type === 'absent' && vanished.has(stemOf(path))) return true
    if ((entry.born ?? Infinity) >= startedAt || entry.inode === known.get(path)?.inode) return false
    inodes ??= new Set(
      [...known.values()].flatMap(({ state, inode }) => (state.type === 'file' ? inode : [])),
    )
    return !inodes.has(entry.inode)
  }
}

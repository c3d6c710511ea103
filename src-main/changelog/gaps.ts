import { someOf } from '@shared/words'
import type { SnapshotLimits } from '../config/schema'
import type { LeftOutReason } from '../store/baselines'
import type { Watch } from '../store/watches'

export const OVERLAP =
  'Another command was running at the same time, so some of these changes may be from that one.'

export const FOLDER_MOVED = 'The workspace was moved while this ran, so what it changed is not recorded.'

export function recordedElsewhere({ title, session_id }: Watch, passedOver: Watch): string {
  const where = session_id === passedOver.session_id ? '' : ` in session ${session_id}`
  return `Some of what changed while this ran is recorded for "${title}"${where}, which ran at the same time.`
}

/** For paths that were seen to change, each with what happened to it. */
export function describeGap(reason: LeftOutReason, paths: string[], limits: SnapshotLimits): string {
  const what: Record<LeftOutReason, string> = {
    git: "version control's own data, such as commits",
    cache: 'dependency and cache folders',
    excluded: 'what snapshots.exclude names',
    own: "Loom's own files",
    large: `files over ${limits.max_file_mb} MB`,
    special: 'pipes, sockets and devices',
    cloud: 'files that are only in the cloud',
    unreadable: 'what Loom cannot read',
  }
  return `Not recorded, since undo leaves out ${what[reason]}: ${someOf(paths)}.`
}

/** The gaps of these calls, then where they may have had effects that no look can see. */
export function notCoveredBy(watches: readonly Watch[]): string[] {
  const gaps = [...new Set(watches.flatMap((watch) => watch.gaps))]
  const watched = watches.filter(({ limits }) => limits)
  if (watched.length === 0) return gaps
  const folders = [...new Set(watched.flatMap(({ unwatched }) => unwatched))]
  folders.sort((a, b) => a.length - b.length)
  const inside = folders.length > 0 ? ` or in ${someOf(folders)}` : ''
  return [
    ...gaps,
    `Whatever a command did outside the workspace${inside} is not recorded, and stays as it is.`,
  ]
}

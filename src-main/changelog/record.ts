import { dirname } from 'node:path'
import type { CallOrigin } from '../store/changes'
import type { StoredWrite } from '../store/journal'
import { ABSENT, type FileWrite, statIfPresent } from '../workspace/file-state'
import { lostWorkspace } from '../workspace/held-folder'
import { displayPath } from '../workspace/paths'
import { applyWrite } from './apply'
import type { Target } from './journal'
import type { ReversalParts } from './reversals'
import { storedStateOf } from './states'

/** Saves both sides of a file tool's writes, then applies them. Throws a SnapshotFailure before any is applied. */
export async function recordWrites(
  { snapshots, journal }: ReversalParts,
  session: Target,
  origin: CallOrigin,
  writes: FileWrite[],
): Promise<void> {
  const folders = await missingFolders(writes)
  if (folders.some(({ path }) => path === session.workspace)) throw lostWorkspace(session.workspace)
  const display = (path: string): string => displayPath(session.workspace, path)
  const saved: StoredWrite[] = []
  for (const { path, before, after } of [...folders, ...writes]) {
    saved.push({ path, before: await snapshots.save(before), after: await snapshots.save(after) })
  }
  await journal.commit(session, saved, {
    type: 'call',
    changes: saved.slice(folders.length).map(({ path, ...step }, index) => ({
      ...origin,
      path: display(path),
      step,
      made_folders: index === 0 ? folders.map((folder) => display(folder.path)) : [],
    })),
  })
}

export async function applyUnrecorded(writes: FileWrite[]): Promise<void> {
  for (const write of [...(await missingFolders(writes)), ...writes])
    await applyWrite({ ...write, before: await storedStateOf(write.before) })
}

/** The parents that the writes need and do not make themselves, from the root down. */
async function missingFolders(writes: FileWrite[]): Promise<FileWrite[]> {
  const known = new Set(writes.map(({ path }) => path))
  const missing: string[] = []
  for (const { path } of writes.filter(({ after }) => after.type !== 'absent')) {
    for (let up = dirname(path); !known.has(up); up = dirname(up)) {
      known.add(up)
      if (await statIfPresent(up)) break
      missing.push(up)
    }
  }
  missing.sort((a, b) => a.length - b.length)
  return missing.map((path) => ({ path, before: ABSENT, after: { type: 'directory' } }))
}

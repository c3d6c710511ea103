import type { Change, Conflict, UndoResult } from '@shared/changes'

/** Two dry runs, so that ticking an uncertain path needs no new one. */
export interface Plan {
  certain: UndoResult
  withUncertain: UndoResult
  /** The session's changes. */
  changes: Change[]
}

/** What an undo or redo would do to one path. */
export interface PlannedPath {
  path: string
  /** Missing where the copy is damaged, or the path's changes cancel out. */
  file?: UndoResult['files'][number]
  conflict?: Conflict
  damaged: boolean
  /** A folder with no change of its own, which comes or goes with what is in it. It cannot be named to the engine. */
  implied?: boolean
  /** How many of its changes are uncertain. */
  uncertain: 'none' | 'some' | 'all'
}

/** In the order of a tree. `included` has the paths whose uncertain changes the user has chosen. */
export function plannedPaths(plan: Plan, included: ReadonlySet<string> = new Set()): PlannedPath[] {
  const paths = byPath(plan.certain)
  const withUncertain = byPath(plan.withUncertain)
  for (const path of plan.certain.uncertain) {
    const [without, whole] = [paths.get(path), withUncertain.get(path)]
    const uncertain = without ? 'some' : 'all'
    const shown = included.has(path) ? whole : (without ?? (whole && { ...whole, conflict: undefined }))
    if (without || whole) paths.set(path, { path, damaged: false, ...shown, uncertain })
  }
  const ids = new Set(plan.withUncertain.changes)
  const named = new Set(plan.changes.filter(({ id }) => ids.has(id)).map(({ path }) => path))
  for (const planned of paths.values()) {
    planned.implied = planned.file?.entry === 'directory' && !named.has(planned.path)
  }
  // A slash sorts first, so that nothing comes between a folder and what is in it.
  return [...paths.values()]
    .map((planned) => ({ planned, key: planned.path.replaceAll('/', '\0') }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ planned }) => planned)
}

function byPath({ files, conflicts, damaged }: UndoResult): Map<string, PlannedPath> {
  const paths = new Map<string, PlannedPath>()
  function note(path: string, facts: Partial<PlannedPath>): void {
    paths.set(path, { path, damaged: false, uncertain: 'none', ...paths.get(path), ...facts })
  }
  for (const file of files) note(file.path, { file })
  for (const conflict of conflicts) note(conflict.path, { conflict })
  for (const path of damaged) note(path, { damaged: true })
  return paths
}

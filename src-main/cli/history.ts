import type { UndoResult } from '@shared/changes'
import { allItems } from '@shared/page'
import { findSession } from './conversation'
import { EXIT } from './exit-codes'
import { print, printJson } from './print'
import { oneLine, table } from './terminal-text'
import { NOBODY, withService } from './with-service'

export interface ListOptions {
  workspace?: string
  json?: boolean
}

export interface UndoOptions extends ListOptions {
  change?: number
  turn?: number
  call?: string
  path?: string
  includeUncertain?: boolean
  dryRun?: boolean
  keep?: string[]
  restore?: string[]
}

const CERTAINTIES = { exact: '', seen_during: ' (seen during the command)', uncertain: ' (uncertain)' }

export function listChanges(session_id: string, { workspace, json }: ListOptions): Promise<number> {
  return withService(NOBODY, async (service) => {
    await findSession(service, session_id, workspace)
    const changes = await allItems((page) => service.call('changes.list', { session_id, ...page }))
    if (json) return printJson(changes)
    const calls = await allItems((page) => service.call('changes.calls', { session_id, ...page }))
    const gaps = calls.flatMap(({ turn, title, not_covered }) =>
      not_covered.map((gap) => `${oneLine(`Turn ${turn}, ${title}: ${gap}`)}\n`),
    )
    if (changes.length === 0) return print(['No change is recorded in this session.\n', ...gaps].join(''))
    const rows = changes.map((change) => [
      String(change.id),
      String(change.turn),
      change.undone ? `${change.kind} (undone)` : change.kind,
      change.tool + CERTAINTIES[change.certainty],
      change.entry === 'directory' ? `${change.path}/` : change.path,
    ])
    return print(table([['ID', 'TURN', 'KIND', 'TOOL', 'PATH'], ...rows]) + gaps.join(''))
  })
}

export function reverse(
  direction: 'undo' | 'redo',
  session_id: string,
  options: UndoOptions,
): Promise<number> {
  const { change, turn, call, path, includeUncertain, dryRun, keep = [], restore = [] } = options
  const resolutions = [
    ...keep.map((path) => ({ path, choice: 'keep' as const })),
    ...restore.map((path) => ({ path, choice: 'restore' as const })),
  ]
  return withService(NOBODY, async (service) => {
    await findSession(service, session_id, options.workspace)
    const scope = { change, turn, call, path, include_uncertain: includeUncertain }
    const request = { session_id, ...scope, dry_run: dryRun, resolutions }
    const result = await service.call(`changes.${direction}`, request)
    const hints =
      result.uncertain.length > 0 ? ['To take the uncertain changes too, add --include-uncertain.'] : []
    const report = [...describe(direction, result), ...result.not_covered, ...hints].map(
      (line) => `${oneLine(line)}\n`,
    )
    if (options.json) printJson(result)
    if (result.status === 'conflict') process.stderr.write(report.join(''))
    else if (!options.json) print(report.join(''))
    return result.status === 'conflict' ? EXIT.conflict : EXIT.done
  })
}

function describe(direction: 'undo' | 'redo', { status, files, conflicts }: UndoResult): string[] {
  if (status === 'nothing') return [`There is nothing to ${direction}.`]
  if (status === 'conflict') {
    return [
      'Nothing was changed, because of conflicts:',
      ...conflicts.map(({ path, reason }) => `  ${path}: ${reason}`),
      'Run it again with --keep PATH or --restore PATH for each.',
    ]
  }
  if (files.length === 0) return ['The files are already as they would be left.']
  const verbs =
    status === 'done'
      ? { create: 'Brought back', modify: 'Restored', delete: 'Removed' }
      : { create: 'Would bring back', modify: 'Would restore', delete: 'Would remove' }
  return files.map(
    ({ path, kind, entry, merged, certainty }) =>
      `${verbs[kind]} ${path}${entry === 'directory' ? '/' : ''}${merged ? ', keeping later edits' : ''}` +
      (status === 'done' ? '' : CERTAINTIES[certainty]),
  )
}

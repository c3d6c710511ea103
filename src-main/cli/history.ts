import { allItems } from '@shared/page'
import { print, printJson } from './print'
import { oneLine, table } from './terminal-text'
import { CERTAINTIES, choicesOf, reportUndo, type UndoChoices, withContent } from './undo-report'
import { type ListOptions, withSession } from './with-session'

export interface UndoOptions extends ListOptions, UndoChoices {
  change?: number
  turn?: number
  call?: string
  path?: string
  dryRun?: boolean
}

export function listChanges(session_id: string, options: ListOptions): Promise<number> {
  return withSession(session_id, options, async (service) => {
    const changes = await allItems((page) => service.call('changes.list', { session_id, ...page }))
    if (options.json) return printJson(changes)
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
  const { change, turn, call, path, dryRun } = options
  return withSession(session_id, options, async (service) => {
    const request = {
      session_id,
      change,
      turn,
      call,
      path: path && withContent(path),
      dry_run: dryRun,
      ...choicesOf(options),
    }
    const result = await service.call(`changes.${direction}`, request)
    if (options.json) printJson(result)
    return reportUndo(direction, result, options)
  })
}

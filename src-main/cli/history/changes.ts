import { type Change, GUESSED } from '@shared/changes'
import { allItems } from '@shared/page'
import type { ListOptions } from '../commands/options'
import { print, printJson } from '../print'
import { linesText, table } from '../terminal-text'
import { withSession } from '../with-session'
import { CERTAINTIES, choicesOf, reportUndo, type UndoChoices, withContent } from './undo-report'

export interface ChangeOptions extends ListOptions {
  subtask?: string
}

export interface UndoOptions extends ChangeOptions, UndoChoices {
  change?: number
  turn?: number
  call?: string
  path?: string
  dryRun?: boolean
}

export function listChanges(session_id: string, options: ChangeOptions): Promise<number> {
  const scope = { session_id, subtask: options.subtask }
  return withSession(session_id, options, async (service, { kind }) => {
    const changes = await allItems((page) => service.call('changes.list', { ...scope, ...page }))
    if (options.json) return printJson(changes)
    const calls = await allItems((page) => service.call('changes.calls', { ...scope, ...page }))
    const gaps = calls.flatMap(({ turn, made_by, title, not_covered }) =>
      not_covered.map((gap) => (gap === GUESSED ? gap : `${made_by ?? `Turn ${turn}`}, ${title}: ${gap}`)),
    )
    const notes = linesText([...new Set(gaps)])
    if (changes.length === 0) {
      const where = scope.subtask !== undefined ? 'subtask' : kind === 'task' ? 'task' : 'session'
      return print(`No change is recorded in this ${where}.\n${notes}`)
    }
    const hasSubtasks = changes.some(({ subtask }) => subtask !== undefined)
    const ifSubtasks = (cell: string): string[] => (hasSubtasks ? [cell] : [])
    const rows = changes.map((change) => [
      String(change.id),
      String(change.turn),
      ...ifSubtasks(subtasksOf(change)),
      change.undone ? `${change.kind} (undone)` : change.kind,
      change.tool + (change.or_by ? ' (in doubt)' : CERTAINTIES[change.certainty]),
      change.entry === 'directory' ? `${change.path}/` : change.path,
    ])
    const heading = ['ID', 'TURN', ...ifSubtasks('SUBTASK'), 'KIND', 'TOOL', 'PATH']
    return print(table([heading, ...rows]) + notes)
  })
}

function subtasksOf({ subtask, or_by = [] }: Change): string {
  return [...new Set([subtask, ...or_by.map((other) => other.subtask)])].filter(Boolean).join(' or ')
}

export function reverse(
  direction: 'undo' | 'redo',
  session_id: string,
  options: UndoOptions,
): Promise<number> {
  const { subtask, change, turn, call, path, dryRun } = options
  return withSession(session_id, options, async (service) => {
    const request = {
      session_id,
      subtask,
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

import type { Resolution, UndoResult } from '@shared/changes'
import { EXIT } from '../exit-codes'
import { print } from '../print'
import { linesText } from '../terminal-text'

export interface UndoChoices {
  keep?: string[]
  restore?: string[]
  includeUncertain?: boolean
}

export const CERTAINTIES = { exact: '', seen_during: ' (seen during the command)', uncertain: ' (uncertain)' }

/** On the command line, a folder stands for all that it holds. */
export function withContent(path: string): string {
  return `${path}/`
}

export function choicesOf(options: UndoChoices): { resolutions: Resolution[]; include_uncertain?: boolean } {
  return {
    resolutions: (['keep', 'restore'] as const).flatMap((choice) =>
      (options[choice] ?? []).map((path) => ({ path: withContent(path), choice })),
    ),
    include_uncertain: options.includeUncertain,
  }
}

/** Says in words what happened, and gives the exit code. Beside JSON it speaks only of conflicts. */
export function reportUndo(
  direction: 'undo' | 'redo',
  result: UndoResult,
  { json }: { json?: boolean },
): number {
  const hints =
    result.uncertain.length > 0 ? ['To take the uncertain changes too, add --include-uncertain.'] : []
  const lines = [...describe(direction, result), ...result.not_covered, ...hints]
  const report = linesText(lines)
  if (result.status !== 'conflict') return json ? EXIT.done : print(report)
  process.stderr.write(report)
  return EXIT.conflict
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

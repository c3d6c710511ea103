import { z } from 'zod'
import { Change, ChangeKind, UndoResult } from '@shared/changes'
import { Path } from '@shared/operation'
import { counted } from '@shared/words'
import { short } from './task-state'
import { Cursor, defineTool, nextPage, READS, TaskId, textOf, type Tool } from './tool'

const MAX_ITEMS = 100
const MAX_NOTES = 20

const Subtask = z.string().min(1).max(200).optional().describe("Only this subtask's changes")
const Listed = Change.pick({
  id: true,
  path: true,
  kind: true,
  tool: true,
  subtask: true,
  undone: true,
  certainty: true,
})

export const listChanges = defineTool({
  name: 'list_changes',
  description: "Each of a task's changes to files, oldest first.",
  annotations: { title: "List a task's changes", ...READS },
  input: z.strictObject({ task_id: TaskId, subtask: Subtask, cursor: Cursor }),
  output: z.object({ changes: z.array(Listed), next_cursor: z.string().optional() }),
  async run({ task_id, ...query }, { service, leave }) {
    await leave.task(task_id)
    const page = await service.call('changes.list', { session_id: task_id, limit: MAX_ITEMS, ...query })
    const changes = page.items.map((change) => Listed.parse(change))
    const lines = changes.map(({ id, kind, path, tool, subtask, undone, certainty }) => {
      const notes = [tool, subtask, undone && 'undone', certainty === 'uncertain' && certainty]
      return `- ${id}: ${kind} ${short(path)} (${notes.filter(Boolean).join(', ')})`
    })
    return {
      data: { changes, next_cursor: page.next_cursor ?? undefined },
      text: textOf(...lines, nextPage(page.next_cursor)) || 'No change is recorded.',
    }
  },
})

export const undoTask = reversal(
  'undo',
  "Take back a task's changes to files: all, a subtask's or one. Later edits are kept. With a conflict, nothing changes.",
)

export const redoTask = reversal(
  'redo',
  "Bring back what undo_task took: the latest undo, a subtask's changes or one. With a conflict, nothing changes.",
)

function reversal(direction: 'undo' | 'redo', description: string): Tool {
  return defineTool({
    name: `${direction}_task`,
    description,
    annotations: {
      title: `${direction === 'undo' ? 'Undo' : 'Redo'} a task's changes`,
      ...{ readOnlyHint: false, destructiveHint: true, openWorldHint: false },
    },
    input: z.strictObject({
      task_id: TaskId,
      dry_run: z.boolean().default(false).describe('Only say what would happen'),
      subtask: Subtask,
      change: z.int().optional().describe('Only this id from list_changes'),
      keep: z
        .array(Path)
        .max(1000)
        .default([])
        .describe('Paths to leave as they are, such as those in conflict'),
    }),
    output: z.object({
      status: UndoResult.shape.status,
      summary: z.string(),
      files: z.array(z.object({ path: z.string(), kind: ChangeKind, merged: z.boolean() })),
      files_total: z.number(),
      conflicts: z.array(z.object({ path: z.string(), reason: z.string() })),
      notes: z.array(z.string()),
    }),
    async run({ task_id, keep, ...scope }, { service, leave }) {
      const { workspace } = await leave.task(task_id)
      if (!scope.dry_run) await leave.requireWritable(workspace)
      // To overwrite a later edit is for the person alone, with "loom undo --restore".
      const resolutions = keep.map((path) => ({ path, choice: 'keep' as const }))
      const result = await service.call(`changes.${direction}`, {
        session_id: task_id,
        ...scope,
        resolutions,
      })
      const { status } = result
      const touched = status === 'conflict' ? [] : result.files
      const files = touched.slice(0, MAX_ITEMS).map(({ path, kind, merged }) => ({ path, kind, merged }))
      const conflicts = result.conflicts.slice(0, MAX_ITEMS).map(({ path, reason }) => ({ path, reason }))
      const summary = summaryOf(direction, task_id, result)
      const notes = notesOf(result)
      return {
        isError: status === 'conflict',
        data: { status, summary, files, files_total: touched.length, conflicts, notes },
        text: textOf(
          summary,
          ...conflicts.map(({ path, reason }) => `- ${short(path)}: ${reason}`),
          ...files.map(
            ({ path, kind, merged }) => `- ${kind} ${short(path)}${merged ? ', keeping later edits' : ''}`,
          ),
          touched.length > files.length && `… and ${touched.length - files.length} more`,
          ...notes,
        ),
      }
    },
  })
}

function summaryOf(direction: string, id: string, { status, files, conflicts }: UndoResult): string {
  switch (status) {
    case 'nothing':
      return `There is nothing to ${direction}.`
    case 'preview':
      return `Nothing was changed. The ${direction} would change ${counted(files.length, 'path')}.`
    case 'done':
      return `The ${direction} has changed ${counted(files.length, 'path')}.`
    case 'conflict':
      return `Nothing was changed, because of ${counted(conflicts.length, 'conflict')}. Call again with those paths in keep to ${direction} the rest, or let the user decide with "loom ${direction} ${id}".`
  }
}

function notesOf({ not_covered, uncertain, damaged }: UndoResult): string[] {
  const notes = [
    ...(damaged.length > 0
      ? [`The saved copy is damaged, so these must be kept: ${damaged.join(', ')}`]
      : []),
    ...not_covered,
    ...(uncertain.length > 0 ? [`Left out, as they may be the user's own: ${uncertain.join(', ')}`] : []),
  ].map(short)
  const rest = notes.length - MAX_NOTES
  return rest > 0 ? [...notes.slice(0, MAX_NOTES), `… and ${counted(rest, 'more note')}`] : notes
}

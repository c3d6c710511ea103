import { z } from 'zod'

export const ChangeKind = z.enum(['create', 'modify', 'delete'])
export type ChangeKind = z.infer<typeof ChangeKind>

export const DiffHunk = z.object({
  old_start: z.number(),
  new_start: z.number(),
  /** Each starts with a space, `+` or `-`, and has no line ending. */
  lines: z.array(z.string()),
})
export type DiffHunk = z.infer<typeof DiffHunk>

export const TextDiff = z.object({
  added: z.number(),
  removed: z.number(),
  hunks: z.array(DiffHunk),
  /** The counts are whole, but the hunks were cut to stay small. */
  truncated: z.boolean(),
  /** The texts were too different to compare in time, so the counts are upper bounds. */
  approximate: z.boolean().optional(),
})
export type TextDiff = z.infer<typeof TextDiff>

export const Change = z.object({
  id: z.number(),
  session_id: z.string(),
  turn: z.number(),
  call_id: z.string(),
  tool: z.string(),
  /** Relative to the workspace, with `/`. Absolute for a path outside it. */
  path: z.string(),
  kind: ChangeKind,
  entry: z.enum(['file', 'symlink', 'directory']),
  undone: z.boolean(),
  created_at: z.number(),
})
export type Change = z.infer<typeof Change>

/** One side of a comparison. */
export const Content = z.discriminatedUnion('type', [
  z.object({ type: z.literal('absent') }),
  z.object({ type: z.literal('text'), text: z.string() }),
  /** Something that cannot be shown as text, such as "Binary file, 12 KB". */
  z.object({ type: z.literal('other'), description: z.string() }),
])
export type Content = z.infer<typeof Content>

export const ChangeView = z.object({ change: Change, before: Content, after: Content })
export type ChangeView = z.infer<typeof ChangeView>

export const Conflict = z.object({
  path: z.string(),
  reason: z.string(),
  current: Content,
  /** What the choice `restore` would leave there. */
  restored: Content,
  /** Names the content that `current` shows. */
  fingerprint: z.string(),
})
export type Conflict = z.infer<typeof Conflict>

export const Resolution = z.strictObject({
  path: z.string(),
  choice: z.enum(['keep', 'restore']),
  /** With the conflict's fingerprint, `restore` holds only while the file is as it was shown. */
  fingerprint: z.string().optional(),
})
export type Resolution = z.infer<typeof Resolution>

export const UndoResult = z.object({
  /** With `conflict`, `preview` and `nothing`, no file was touched. */
  status: z.enum(['done', 'preview', 'conflict', 'nothing']),
  /** The ids of the changes concerned. */
  changes: z.array(z.number()),
  /** What happens to each path. `merged` means that later edits to it are kept. */
  files: z.array(z.object({ path: z.string(), kind: ChangeKind, merged: z.boolean() })),
  conflicts: z.array(Conflict),
  /** What the undo does not cover, in words. */
  not_covered: z.array(z.string()),
})
export type UndoResult = z.infer<typeof UndoResult>

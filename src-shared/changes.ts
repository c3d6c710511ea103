import { z } from 'zod'

/** In one request for net changes. */
export const MAX_NET_PATHS = 100

export const ChangeKind = z.enum(['create', 'modify', 'delete'])
export type ChangeKind = z.infer<typeof ChangeKind>

export const Entry = z.enum(['file', 'symlink', 'directory'])
export type Entry = z.infer<typeof Entry>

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

/**
 * `exact`: Loom wrote it. `seen_during`: it appeared while a command ran, so the user may have saved it meanwhile.
 * `uncertain`: it appeared between calls while a background command lived, or after a crash cut a command off.
 */
export const Certainty = z.enum(['exact', 'seen_during', 'uncertain'])
export type Certainty = z.infer<typeof Certainty>

/** A call as the session that was asked about sees it. */
export const Origin = z.object({
  turn: z.number(),
  /** For the call of a session below, a path that starts with the call or the subtask that led to it. */
  call_id: z.string(),
  tool: z.string(),
  /** The subtask that it worked for. */
  subtask: z.string().optional(),
  /** The session below that made it: "Subtask docs", "Sub-agent: Fix the links". */
  made_by: z.string().optional(),
})
export type Origin = z.infer<typeof Origin>

export const Maker = Origin.pick({ subtask: true, made_by: true })
export type Maker = z.infer<typeof Maker>

export const Change = z.object({
  id: z.number(),
  session_id: z.string(),
  ...Origin.shape,
  /** Relative to the workspace, with `/`. Absolute for a path outside it. */
  path: z.string(),
  kind: ChangeKind,
  entry: Entry,
  undone: z.boolean(),
  certainty: Certainty,
  /** Where it is in doubt: the others whose commands ran at the same time, and are as likely to have made it. */
  or_by: z.array(Maker).optional(),
  /** What else its call changed that is not recorded, in words. */
  not_covered: z.array(z.string()),
  created_at: z.number(),
})
export type Change = z.infer<typeof Change>

/** A call whose changes were found by looking at the workspace, such as a command. It may have none. */
export const WatchedCall = z.object({
  id: z.number(),
  ...Origin.shape,
  /** "Run npm test". */
  title: z.string(),
  not_covered: z.array(z.string()),
})
export type WatchedCall = z.infer<typeof WatchedCall>

/** One side of a comparison. */
export const Content = z.discriminatedUnion('type', [
  z.object({ type: z.literal('absent') }),
  z.object({ type: z.literal('text'), text: z.string() }),
  /** Something that cannot be shown as text, such as "Binary file, 12 KB". */
  z.object({ type: z.literal('other'), description: z.string() }),
])
export type Content = z.infer<typeof Content>

/** Such as "644 → 755", where the permissions differ. */
const ModeChange = z.string().nullable()

export const ChangeView = z.object({ change: Change, before: Content, after: Content, mode: ModeChange })
export type ChangeView = z.infer<typeof ChangeView>

/** What several changes of one path add up to. */
export const NetChange = z.object({
  /** Null for what is not text, or is too large to compare. */
  lines: TextDiff.pick({ added: true, removed: true, approximate: true }).nullable(),
  /** The first line that differs, as the last change left the file. */
  first_line: z.number().nullable(),
  /** The changes cancel each other out. */
  unchanged: z.boolean(),
  /** Something else changed the path between two of them. Those lines are not counted. */
  interleaved: z.boolean(),
})
export type NetChange = z.infer<typeof NetChange>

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
  /** `keep` leaves the path out, whether or not it is in conflict. `edit` writes `text` there. */
  choice: z.enum(['keep', 'restore', 'edit']),
  text: z.string().optional(),
  /** With the conflict's fingerprint, `restore` and `edit` hold only while the file is as it was shown. */
  fingerprint: z.string().optional(),
})
export type Resolution = z.infer<typeof Resolution>

export const UndoResult = z.object({
  /** With `conflict`, `preview` and `nothing`, no file was touched. */
  status: z.enum(['done', 'preview', 'conflict', 'nothing']),
  /** The ids of the changes concerned. */
  changes: z.array(z.number()),
  /** What happens to each path. `merged` means that later edits to it are kept. */
  files: z.array(
    z.object({ path: z.string(), kind: ChangeKind, entry: Entry, merged: z.boolean(), certainty: Certainty }),
  ),
  conflicts: z.array(Conflict),
  /** The paths whose changes were left out, since they may be the user's, or those of a call outside the scope. */
  uncertain: z.array(z.string()),
  /** In a dry run, the paths whose saved copy is damaged. The real run is refused unless they are kept. */
  damaged: z.array(z.string()),
  /** What the undo does not cover, in words. */
  not_covered: z.array(z.string()),
})
export type UndoResult = z.infer<typeof UndoResult>

/** One path as it is, and as an undo or redo would leave it. Read from `restored` to `current`, it is the net diff. */
export const PathDiff = z.object({
  path: z.string(),
  current: Content,
  restored: Content,
  mode: ModeChange,
  /** From `restored` to `current`, where both are text. Each can be reverted alone. */
  hunks: z.array(DiffHunk),
  /** There are more hunks or longer ones than are given. */
  truncated: z.boolean(),
  /** Why the path is in conflict. Some hunks then hold the user's own lines. */
  conflict: z.string().nullable(),
  /** Names both sides. */
  fingerprint: z.string(),
})
export type PathDiff = z.infer<typeof PathDiff>

/** Said by each of the commands that may have made the same change. */
export const GUESSED =
  'Commands of several subtasks or sub-agents ran at the same time, so which of them made a change is a guess.'

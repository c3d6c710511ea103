import { resolve } from 'node:path'
import type { Scope } from '@shared/change-operations'
import { REVIEW } from '@shared/change-origin'
import type { DiffHunk, PathDiff } from '@shared/changes'
import { LoomError } from '../errors'
import type { StoredChange, StoredState } from '../store/changes'
import type { LineEdit } from '../workspace/compare-lines'
import { CONTEXT_LINES, lineEdits, MAX_LINE_LENGTH } from '../workspace/diff'
import { ABSENT } from '../workspace/file-state'
import { cutLine, splitLines, withoutEnding } from '../workspace/lines'
import { changePath } from './conflicts'
import { Contents } from './contents'
import { contentOf, fingerprintOf, modeChange } from './describe'
import { ownStateOnDisk } from './disk'
import { rewriteBytes } from './merge'
import { hunkNotice } from './notice'
import { planReversal } from './plan'
import type { ReversalParts } from './reversals'
import { select } from './scope'
import type { Direction } from './select'
import type { Share } from './share'

const MAX_HUNKS = 200
const MAX_SIDE_LINES = 200

export type DiffRequest = Scope & { path: string; direction: Direction }

export interface HunkRequest {
  subtask?: string
  path: string
  hunk: number
  fingerprint: string
}

/** One path as it is, and as it would be without some changes. The user's own edits are on both sides. */
interface Sides {
  path: string
  current: StoredState
  restored: StoredState
  conflict: string | undefined
  fingerprint: string
  latest: StoredChange | undefined
  contents: Contents
}

export async function diffPath(parts: ReversalParts, share: Share, request: DiffRequest): Promise<PathDiff> {
  const { path, conflict, fingerprint, contents, ...sides } = await sidesOf(parts, share, request)
  const current = await contentOf(await contents.load(sides.current))
  const restored = await contentOf(await contents.load(sides.restored))
  const hunks =
    current.type === 'text' && restored.type === 'text'
      ? await hunksOf(restored.text, current.text)
      : { hunks: [], truncated: false }
  const mode = modeChange({ before: sides.restored, after: sides.current })
  return { path, current, restored, mode, ...hunks, conflict: conflict ?? null, fingerprint }
}

export async function revertHunk(parts: ReversalParts, share: Share, request: HunkRequest): Promise<void> {
  const sides = await sidesOf(parts, share, { path: request.path, direction: 'undo' })
  const { path, current, contents, latest } = sides
  if (sides.fingerprint !== request.fingerprint) {
    throw new LoomError('stale_file', `${path} has changed since its diff was shown. Look at it again.`)
  }
  const noSuchHunk = new LoomError('not_found', `The diff of ${path} has no hunk ${request.hunk}.`)
  const [now, then] = await Promise.all([current, sides.restored].map((state) => contents.load(state)))
  if (!latest || now?.type !== 'file' || then?.type !== 'file') throw noSuchHunk

  const bytes = await rewriteBytes(now.bytes, [then.bytes], async (mine, [old = '']) => {
    const [lines, oldLines] = [await splitLines(mine), await splitLines(old)]
    const edit = placed(await lineEdits(oldLines, lines))[request.hunk]
    if (!edit) throw noSuchHunk
    const restored = oldLines.slice(edit.start, edit.start + edit.removed)
    return [lines.slice(0, edit.at), restored, lines.slice(edit.at + edit.added.length)].flat().join('')
  })
  if (!bytes) throw noSuchHunk

  const step = { before: current, after: await contents.draft(bytes, now.mode) }
  await contents.save([step])
  const call_id = share.prefix + REVIEW
  const notice = hunkNotice(path)
  await parts.journal.commit(share.top, [{ path: resolve(share.top.workspace, path), ...step }], {
    type: 'call',
    changes: [{ turn: latest.turn, call_id, tool: REVIEW, path, step, made_folders: [] }],
    notice,
  })
  await parts.announce(share.top.id, [latest.call_id], notice)
}

async function sidesOf(parts: ReversalParts, share: Share, request: DiffRequest): Promise<Sides> {
  const { workspace } = share.top
  const path = changePath(workspace, request.path)
  const absolute = resolve(workspace, path)
  const contents = new Contents(parts)
  const { changes, all } = await select(parts.store, share, request.direction, request)
  const plan = await planReversal({ workspace, changes, all, contents })
  const write = plan.writes.find((each) => each.path === absolute)
  const current = write?.before ?? (await ownStateOnDisk(absolute)) ?? ABSENT
  const restored = write?.after ?? current
  contents.noteOnDisk(absolute, current)
  return {
    path,
    current,
    restored,
    contents,
    conflict: write && plan.conflicts.get(absolute),
    fingerprint: `${fingerprintOf(current)} ${fingerprintOf(restored)}`,
    latest: changes.find((change) => change.path === path),
  }
}

/** Each edit with its first line in the new text. */
function placed(edits: LineEdit[]): (LineEdit & { at: number })[] {
  let shift = 0
  return edits.map((edit) => {
    const at = edit.start + shift
    shift += edit.added.length - edit.removed
    return { ...edit, at }
  })
}

/** A hunk for each run of changed lines, however near the next is, so that each can be reverted alone. */
async function hunksOf(before: string, after: string): Promise<Pick<PathDiff, 'hunks' | 'truncated'>> {
  const lines = await splitLines(before)
  const edits = placed(await lineEdits(lines, await splitLines(after)))
  let truncated = edits.length > MAX_HUNKS
  const show = (sign: string, some: string[]): string[] => {
    truncated ||=
      sign !== ' ' && (some.length > MAX_SIDE_LINES || some.some((line) => line.length > MAX_LINE_LENGTH))
    return some.slice(0, MAX_SIDE_LINES).map((line) => sign + cutLine(withoutEnding(line), MAX_LINE_LENGTH))
  }
  const hunks = edits.slice(0, MAX_HUNKS).map(({ start, removed, added, at }, index): DiffHunk => {
    const previous = edits[index - 1]
    const from = Math.max(start - CONTEXT_LINES, previous ? previous.start + previous.removed : 0)
    const end = start + removed
    const to = Math.min(end + CONTEXT_LINES, edits[index + 1]?.start ?? lines.length)
    return {
      old_start: from + 1,
      new_start: at - (start - from) + 1,
      lines: [
        ...show(' ', lines.slice(from, start)),
        ...show('-', lines.slice(start, end)),
        ...show('+', added),
        ...show(' ', lines.slice(end, to)),
      ],
    }
  })
  return { hunks, truncated }
}

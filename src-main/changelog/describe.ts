import type { Change, ChangeKind, Content, Entry } from '@shared/changes'
import type { StoredChange, StoredState, StoredStep } from '../store/changes'
import type { FileState } from '../workspace/file-state'
import { decodeText } from '../workspace/text'
import type { Share } from './share'
import { modeOf } from './states'

const MAX_SHOWN_BYTES = 5_000_000

export function kindOf({ before, after }: StoredStep): ChangeKind {
  if (before.type === 'absent') return 'create'
  return after.type === 'absent' ? 'delete' : 'modify'
}

export function entryOf({ before, after }: StoredStep): Entry {
  const { type } = after.type === 'absent' ? before : after
  return type === 'absent' ? 'file' : type
}

export function toChange(
  share: Share,
  { step, undo, made_folders: _, ...rest }: StoredChange,
  notCovered: string[],
): Change {
  return {
    ...rest,
    session_id: share.id,
    ...share.originOf(rest),
    ...(step.rivals && { or_by: step.rivals.map(share.makerOf) }),
    kind: kindOf(step),
    entry: entryOf(step),
    undone: undo !== null,
    not_covered: notCovered,
  }
}

/** Undefined stands for a damaged copy. */
export async function contentOf(state: FileState | undefined): Promise<Content> {
  if (!state)
    return { type: 'other', description: 'No saved copy: it is missing, damaged or over the size limit' }
  if (state.type === 'absent') return state
  if (state.type === 'directory') return { type: 'other', description: 'Folder' }
  if (state.type === 'symlink') return { type: 'other', description: `Link to ${state.target}` }
  const size = `${state.bytes.length.toLocaleString('en')} bytes`
  if (state.bytes.length > MAX_SHOWN_BYTES)
    return { type: 'other', description: `Too large to show, ${size}` }
  const decoded = await decodeText(state.bytes)
  return decoded
    ? { type: 'text', text: decoded.text }
    : { type: 'other', description: `Binary file, ${size}` }
}

export function fingerprintOf(state: StoredState): string {
  if (state.type === 'file') return state.hash
  return state.type === 'symlink' ? `link ${state.target}` : state.type
}

export function modeChange({ before, after }: StoredStep): string | null {
  const [from, to] = [before, after].map((state) => modeOf(state)?.toString(8))
  return from && to && from !== to ? `${from} → ${to}` : null
}

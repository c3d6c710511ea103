import type { Change, ChangeKind, Content } from '@shared/changes'
import type { StoredChange } from '../store/changes'
import { type FileState, hashBytes } from '../workspace/file-state'
import { decodeText } from '../workspace/text'

const MAX_SHOWN_BYTES = 5_000_000

export function kindOf({ before, after }: { before: { type: string }; after: { type: string } }): ChangeKind {
  if (before.type === 'absent') return 'create'
  return after.type === 'absent' ? 'delete' : 'modify'
}

export function toChange({ step, undo, made_folders: _, ...rest }: StoredChange): Change {
  const { type } = step.after.type === 'absent' ? step.before : step.after
  return { ...rest, kind: kindOf(step), entry: type === 'absent' ? 'file' : type, undone: undo !== null }
}

export async function contentOf(state: FileState): Promise<Content> {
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

export async function fingerprintOf(state: FileState): Promise<string> {
  if (state.type === 'file') return hashBytes(state.bytes)
  return state.type === 'symlink' ? `link ${state.target}` : state.type
}

import { REVIEW } from '@shared/change-origin'
import type { Certainty, Change, ChangeKind, Entry } from '@shared/changes'
import {
  FileMinus,
  FilePen,
  FilePlus,
  FileSymlink,
  FolderMinus,
  FolderPen,
  FolderPlus,
  Redo2,
  Undo2,
} from 'lucide-react'
import type { ReactNode } from 'react'
import { spellPath } from '../ui/hidden-characters'
import { RevealedPath } from '../ui/revealed'

export const ACTIONS = {
  undo: { icon: Undo2, label: 'Undo', doing: 'Undoing…', did: 'Undid' },
  redo: { icon: Redo2, label: 'Redo', doing: 'Redoing…', did: 'Redid' },
}

export const CERTAINTIES: Record<Certainty, string | null> = {
  exact: null,
  seen_during:
    'Seen during a command. If you saved this file while it ran, your edit is part of this change.',
  uncertain:
    'Uncertain: this appeared while a background command was alive, or after a crash, so it may be your own work. An undo leaves it out unless you choose it.',
}

export const VERBS: Record<ChangeKind, string> = { create: 'Created', modify: 'Changed', delete: 'Deleted' }

const NOUNS: Record<Entry, string> = { file: '', directory: 'the folder ', symlink: 'the link ' }
const TONES = { create: 'good', modify: undefined, delete: 'bad' }
const ICONS = {
  file: { create: FilePlus, modify: FilePen, delete: FileMinus },
  directory: { create: FolderPlus, modify: FolderPen, delete: FolderMinus },
  symlink: { create: FileSymlink, modify: FileSymlink, delete: FileSymlink },
}

/** "Deleted the folder src". */
export function describeChange({ kind, entry, path, tool, certainty }: Change): string {
  if (tool === REVIEW) return `You reverted a hunk of ${spellPath(path)}`
  const isEdit = kind === 'modify' && entry === 'file' && certainty === 'exact'
  return `${isEdit ? 'Edited' : VERBS[kind]} ${NOUNS[entry]}${spellPath(path)}`
}

/** Who else may have made it, where commands ran at the same time. Empty where there is no doubt. */
export function rivalsOf({ made_by, or_by = [] }: Change): string {
  const others = or_by.filter((other) => other.made_by !== made_by)
  return [...new Set(others.map((other) => `or ${other.made_by ?? 'the session itself'}`))].join(' ')
}

export function KindIcon({ kind, entry }: { kind: ChangeKind; entry: Entry }): ReactNode {
  const Icon = ICONS[entry][kind]
  return <Icon className={TONES[kind]} />
}

/** The name first, so that it is the folder that a narrow row cuts short. */
export function PathName({ path, entry }: { path: string; entry?: Entry }): ReactNode {
  const slash = path.lastIndexOf('/')
  return (
    <>
      <span className="path-name truncate">
        <RevealedPath path={path.slice(slash + 1)} />
        {entry === 'directory' && '/'}
      </span>
      <span className="grow truncate hint">
        <RevealedPath path={path.slice(0, Math.max(slash, 0))} />
      </span>
    </>
  )
}

/** Heads the pane beside a list of paths. */
export function PaneHeader({ path, children }: { path: string; children: ReactNode }): ReactNode {
  return (
    <header className="row">
      <h3 className="grow verbatim">
        <RevealedPath path={path} />
      </h3>
      {children}
    </header>
  )
}

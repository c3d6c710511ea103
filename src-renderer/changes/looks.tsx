import { REVIEW } from '@shared/change-origin'
import type { Certainty, Change, ChangeKind, Entry } from '@shared/changes'
import { counted } from '@shared/words'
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
import { COMMAND_TOOLS } from '../conversation/tools'
import { folderOf, nameOf } from '../files/place'
import { spellPath } from '../ui/hidden-characters'
import { RevealedPath } from '../ui/revealed'
import type { Group } from './groups'

export const ACTIONS = {
  undo: { icon: Undo2, label: 'Undo', doing: 'Undoing…', did: 'Undid' },
  redo: { icon: Redo2, label: 'Redo', doing: 'Redoing…', did: 'Redid' },
}

export const UNCERTAIN =
  'Uncertain: this appeared while a background command was alive, or after a crash, so it may be your own work. An undo leaves it out unless you choose it.'

/** An MCP server's tool, or a package's, is watched as a command is. */
export function nounFor(tool: string): string {
  return COMMAND_TOOLS.has(tool) ? 'command' : 'tool call'
}

/** How sure it is that the call made the change, where there is any doubt. */
export function doubtOf({ certainty, tool }: { certainty: Certainty; tool?: string }): string | null {
  if (certainty === 'exact') return null
  if (certainty === 'uncertain') return UNCERTAIN
  return `Seen during a ${tool ? nounFor(tool) : 'command or tool call'}. If you saved this file while it ran, your edit is part of this change.`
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

/** "3 files and 1 folder". Each path counts once. */
export function countPaths(items: { path: string; entry: Entry }[]): string {
  const entries = [...new Map(items.map(({ path, entry }) => [path, entry])).values()]
  const folders = entries.filter((entry) => entry === 'directory').length
  const files = entries.length - folders
  const counts = [
    (files > 0 || folders === 0) && counted(files, 'file'),
    folders > 0 && counted(folders, 'folder'),
  ]
  return counts.filter(Boolean).join(' and ')
}

/** Folders come and go with their files, so they count only where there is no file. */
export function countFiles(items: { path: string; entry: Entry }[]): string {
  const files = items.filter(({ entry }) => entry !== 'directory')
  return countPaths(files.length > 0 ? files : items)
}

export function UndoneBadge({ group: { undone, standing } }: { group: Group }): ReactNode {
  return undone > 0 && <span className="badge">{standing === 0 ? 'Undone' : 'Partly undone'}</span>
}

export function KindIcon({ kind, entry }: { kind: ChangeKind; entry: Entry }): ReactNode {
  const Icon = ICONS[entry][kind]
  return <Icon className={TONES[kind]} />
}

interface PathNameProps {
  path: string
  entry?: Entry
  /** What a screen reader hears in its place. */
  spoken?: string
}

/** The name first, so that it is the folder that a narrow row cuts short. */
export function PathName({ path, entry, spoken }: PathNameProps): ReactNode {
  const isSilent = spoken !== undefined
  return (
    <>
      {isSilent && <span className="offscreen">{spoken}</span>}
      <span className="path-name truncate" aria-hidden={isSilent}>
        <RevealedPath path={nameOf(path)} />
        {entry === 'directory' && '/'}
      </span>
      <span className="grow truncate hint" aria-hidden={isSilent}>
        <RevealedPath path={folderOf(path)} />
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

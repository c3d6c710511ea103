import { constants } from 'node:fs'
import { access } from 'node:fs/promises'
import { basename, dirname, join, parse } from 'node:path'
import { sizeInWords } from '@shared/words'
import { LoomError } from '../../errors'
import {
  ABSENT,
  type FileState,
  type FileWrite,
  hashBytes,
  MB,
  readState,
  statIfPresent,
} from '../../workspace/file-state'
import { displayPath, type ResolvedPath, resolvePath } from '../../workspace/paths'
import { missing, requireRegularFile, requireWritableParent } from '../files/inspect'
import { type Knowledge, knowledgeOf } from '../files/knowledge'
import { refusal } from '../refusal'
import type { ToolContext } from '../tool'

const MAX_FILE_BYTES = 50 * MB

/** What is at a path now, and what the model knows of it. */
export interface OfficeFile extends ResolvedPath {
  state: Extract<FileState, { type: 'file' | 'absent' }>
  knowledge: Knowledge
}

export async function openFile(given: string, context: ToolContext): Promise<OfficeFile> {
  const path = await resolvePath(context.workspace, given)
  const stats = await statIfPresent(path.absolute)
  if (!stats) return { ...path, state: ABSENT, knowledge: { type: 'current' } }
  requireRegularFile(stats, path.display)
  requireSize(stats.size, path.display)
  const state = await readState(path.absolute)
  if (state.type !== 'file') throw new LoomError('stale_file', `${path.display} has just changed. Try again.`)
  return {
    ...path,
    state,
    knowledge: knowledgeOf(await context.seenHash(path.absolute), await hashBytes(state.bytes)),
  }
}

export async function contentOf(
  file: OfficeFile,
  context: ToolContext,
): Promise<{ name: string; bytes: Buffer }> {
  if (file.state.type === 'absent') throw await missing(file, context)
  return { name: file.display, bytes: file.state.bytes }
}

export function requireRead({
  display,
  state,
  knowledge,
}: Omit<OfficeFile, 'state'> & { state: FileState }): void {
  if (knowledge.type === 'current' || (state.type === 'file' && state.bytes.length === 0)) return
  throw refusal(
    knowledge.type === 'outdated'
      ? `${display} has changed since you last read all of it, so it was not overwritten. Read it again, and keep those changes.`
      : `${display} already exists and you have not read it, so it was not overwritten. Read it first, or choose another path.`,
  )
}

/** Checked first, so that nobody approves a write that cannot succeed. */
export async function writeOf(
  file: OfficeFile,
  content: Uint8Array,
  context: ToolContext,
): Promise<FileWrite & { after: { bytes: Buffer } }> {
  const { absolute, display, state } = file
  requireSize(content.length, `The new content of ${display}`)
  await requireWritableParent(absolute, context)
  const mode = state.type === 'file' ? state.mode : undefined
  if (mode !== undefined) {
    if ((mode & 0o222) === 0)
      throw refusal(`${display} is read-only. Ask the user before making it writable.`)
    await access(absolute, constants.W_OK)
  }
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.length)
  return { path: absolute, before: state, after: { type: 'file', bytes, mode } }
}

/** Office and LibreOffice mark an open file with another beside it. Word drops letters from the start of a long name. */
export async function isOpenElsewhere({ absolute, state }: OfficeFile): Promise<boolean> {
  if (state.type === 'absent') return false
  const name = basename(absolute)
  const dropped = /\.docx$/i.test(name) ? Math.min(2, Math.max(0, parse(name).name.length - 6)) : 0
  const marks = [`~$${name.slice(dropped)}`, `.~lock.${name}#`]
  return (await Promise.all(marks.map((mark) => statIfPresent(join(dirname(absolute), mark))))).some(Boolean)
}

/** A free name beside the file. */
export async function copyOf(file: OfficeFile, { workspace }: ToolContext): Promise<OfficeFile> {
  const { dir, name, ext } = parse(file.absolute)
  for (let number = 1; ; number++) {
    const absolute = join(dir, `${name} (edited${number > 1 ? ` ${number}` : ''})${ext}`)
    if (await statIfPresent(absolute)) continue
    const knowledge: Knowledge = { type: file.knowledge.type === 'current' ? 'current' : 'unread' }
    return {
      absolute,
      display: displayPath(workspace, absolute),
      inside: file.inside,
      state: ABSENT,
      knowledge,
    }
  }
}

function requireSize(size: number, subject: string): void {
  if (size <= MAX_FILE_BYTES) return
  throw refusal(
    `${subject} is ${sizeInWords(size)}, over the limit of ${sizeInWords(MAX_FILE_BYTES)}. Split it, or use a script.`,
  )
}

import { constants } from 'node:fs'
import { access } from 'node:fs/promises'
import { sizeInWords } from '@shared/words'
import { LoomError } from '../../errors'
import { ABSENT, type FileState, hashBytes, readState, statIfPresent } from '../../workspace/file-state'
import { type ResolvedPath, resolvePath } from '../../workspace/paths'
import { type DecodedText, decodeText, UTF8 } from '../../workspace/text'
import { refusal } from '../refusal'
import type { ToolContext } from '../tool'
import { requireRegularFile, requireWritableParent } from './inspect'
import { type Knowledge, knowledgeOf } from './knowledge'

export const MAX_EDIT_BYTES = 10 * 1024 * 1024

/** A file about to be written. One that does not exist yet is empty UTF-8. */
export interface TextFile extends ResolvedPath, DecodedText {
  state: FileState
  /** A new file holds no surprise. */
  knowledge: Knowledge
}

export async function openForWriting(given: string, context: ToolContext): Promise<TextFile> {
  const path = await resolvePath(context.workspace, given)
  const { absolute, display } = path
  const expected = context.expected?.get(absolute)
  if (expected?.type === 'file')
    return {
      ...path,
      ...(await textIn(expected.bytes, display)),
      state: expected,
      knowledge: { type: 'current' },
    }

  const stats = await statIfPresent(absolute)
  if (stats) requireRegularFile(stats, display)
  await requireWritableParent(absolute, context)
  if (!stats) return { ...path, state: ABSENT, text: '', encoding: UTF8, knowledge: { type: 'current' } }

  requireEditableSize(stats.size, display)
  // A write replaces the file through its folder, so the system itself would not object.
  if ((stats.mode & 0o222) === 0) {
    throw refusal(`${display} is read-only. Ask the user before making it writable.`)
  }
  await access(absolute, constants.W_OK)

  const state = await readState(absolute)
  if (state.type !== 'file') throw new LoomError('stale_file', `${display} has just changed. Try again.`)
  const decoded = await textIn(state.bytes, display)
  const knowledge = knowledgeOf(await context.seenHash(absolute), await hashBytes(state.bytes))
  return { ...path, ...decoded, state, knowledge }
}

async function textIn(bytes: Buffer, display: string): Promise<DecodedText> {
  const decoded = await decodeText(bytes)
  if (!decoded) throw refusal(`${display} is a binary file. To replace it with text, delete it first.`)
  return decoded
}

export function requireEditableSize(size: number, subject: string): void {
  if (size <= MAX_EDIT_BYTES) return
  throw refusal(
    `${subject} is ${sizeInWords(size)}, over the ${sizeInWords(MAX_EDIT_BYTES)} limit for editing. ` +
      'Use a shell command for it.',
  )
}

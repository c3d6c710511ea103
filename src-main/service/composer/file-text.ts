import { hasCode } from '../../errors'
import { documentKind, isKnownBinary } from '../../tools/files/file-kind'
import { toLf } from '../../workspace/lines'
import { decodeText } from '../../workspace/text'
import type { Engine } from '../engine'

/** `problem` ends a sentence such as "report.pdf is not attached: …". */
export type FileText = { text: string } | { problem: string; isBroken?: boolean }

/** A text file, a PDF or an Office file, in words. Where they are over `most` characters, they may not be all. */
export async function textOfFile(
  engine: Engine,
  name: string,
  bytes: Buffer,
  most: number,
): Promise<FileText> {
  const kind = documentKind(bytes, name)
  if (kind === 'pdf' || kind === 'office') return textOfDocument(engine, bytes, kind, most)
  const decoded = isKnownBinary(bytes) ? undefined : await decodeText(bytes)
  if (!decoded) return { problem: 'it is not text, a PDF, or a Word, Excel or PowerPoint file.' }
  // Each CRLF becomes one character.
  return { text: toLf(decoded.text.slice(0, 2 * (most + 1))) }
}

async function textOfDocument(
  { threads, closing }: Engine,
  bytes: Buffer,
  kind: 'pdf' | 'office',
  most: number,
): Promise<FileText> {
  try {
    const { text, hasScans } = await threads.offloadFor(closing)('documents', 'wholeText', bytes, kind, most)
    if (text !== '') return { text }
    return { problem: hasScans ? 'it is a scan, with no text.' : 'it has no text.' }
  } catch (error) {
    if (!hasCode(error, 'tool_failed')) throw error
    // The reader's advice is for a model.
    return {
      problem: `it cannot be read. ${error.message.replace(/Ask the user for/, 'Use')}`,
      isBroken: true,
    }
  }
}

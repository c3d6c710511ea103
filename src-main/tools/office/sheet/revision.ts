import { MB } from '../../../workspace/file-state'
import type { TextEncoding } from '../../../workspace/text'
import type { Draft } from '../xlsx/draft'
import type { TableDetails } from './page'

/** A larger file's changes are listed, as a diff of it would hold up the window. */
const MOST_DIFFED_BYTES = 2 * MB

/** A file's new content, with all that is said of it. */
export interface Revision {
  bytes: Uint8Array
  /** For a diff. */
  texts?: { before: string; after: string; encoding: TextEncoding }
  /** In the past tense, up to the file's name: "Added 2 rows to". */
  did: string
  /** What changes, for the approval. */
  lines: string[]
  notes: string[]
  details: TableDetails
  /** Why the file itself must stay as it is. */
  copyBecause?: string
}

/** A signature vouches for the content as it was, so it cannot stay on a changed workbook. */
export function finished(draft: Draft): Pick<Revision, 'bytes' | 'copyBecause'> {
  const isSigned = draft.parts.relationships('').some(({ type }) => type === 'origin')
  if (isSigned) draft.remove('', 'origin')
  return {
    bytes: draft.toBytes(),
    copyBecause: isSigned ? 'it is digitally signed, and a change would void the signature' : undefined,
  }
}

export function textsToDiff(before: string, after: string, encoding: TextEncoding): Revision['texts'] {
  return Math.max(before.length, after.length) <= MOST_DIFFED_BYTES ? { before, after, encoding } : undefined
}

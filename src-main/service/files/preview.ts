import type { ParsedInput } from '@shared/contract'
import { isSvgName, isTableName } from '@shared/file-names'
import type { FileContent, FilePreview } from '@shared/files'
import { sizeInWords } from '@shared/words'
import { hasCode, systemCode } from '../../errors'
import { documentKind, isKnownBinary } from '../../tools/files/file-kind'
import type { Offload } from '../../tools/offload/offload'
import { MAX_BYTES, PREVIEW_LIMITS, readRegular, textAt } from '../../tools/previews/source'
import { MB } from '../../workspace/file-state'
import { locate, type Located } from './locate'

/** What crosses to the window in one piece without holding anything up. */
const MAX_SENT_BYTES = 5 * MB
/** More than this, in an old encoding, would hold up the main thread. */
const DECODED_IN_LINE = MB / 4
const HEAD_BYTES = 8192
const NOT_SHOWN: FileContent = { type: 'refused', reason: 'It is not text, a picture or a document.' }
const MISSING: FilePreview = { version: 'missing', size: 0, content: { type: 'missing' } }
/** Linux allows any bytes in a name, and a listing has U+FFFD for those that are not UTF-8. */
const MISNAMED: FilePreview = {
  ...MISSING,
  content: { type: 'refused', reason: 'Its name is in an old encoding, which Loom cannot read. Rename it.' },
}

/** By the first byte, of what is known to be an image. */
const IMAGE_TYPES: Record<string, string> = {
  '\x89': 'image/png',
  '\xff': 'image/jpeg',
  G: 'image/gif',
  R: 'image/webp',
  B: 'image/bmp',
}

type Request = ParsedInput<'files.preview'>

export async function previewFile(offload: Offload, request: Request): Promise<FilePreview> {
  const file = await locate(request.workspace, request.path)
  if (!file) return request.path.includes('\ufffd') ? MISNAMED : MISSING
  const { size, mtimeMs, ctimeMs, ino } = file.stats
  const version = [size, mtimeMs, ctimeMs, ino].join('-')
  if (version === request.known) return { version, size, content: null }
  try {
    return { version, size, content: await contentOf(offload, file, request.as === 'text') }
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return MISSING
    return { version, size, content: { type: 'refused', reason: reasonOf(error) } }
  }
}

async function contentOf(offload: Offload, file: Located, asText: boolean): Promise<FileContent> {
  const { absolute, display: name, stats } = file
  const head = await readRegular(absolute, HEAD_BYTES)
  const kind = documentKind(head, name)
  const isDocument = kind !== undefined && kind !== 'notebook'
  if (!isDocument && isKnownBinary(head)) return NOT_SHOWN
  const needsParser = isDocument || (isTableName(name) && !asText)
  const limit = needsParser ? MAX_BYTES : MAX_SENT_BYTES
  if (stats.size > limit)
    return {
      type: 'refused',
      reason: `It is ${sizeInWords(stats.size)}, over the limit of ${sizeInWords(limit)} for a preview.`,
    }

  if (kind === 'pdf' && !asText)
    return { type: 'pdf', ...(await offload('previews', 'measurePdf', absolute)) }
  if (kind === 'image' && stats.size <= MAX_SENT_BYTES)
    return imageOf(await readRegular(absolute, limit), imageTypeOf(head))
  if (needsParser) {
    const preview = await offload('previews', 'previewAt', absolute, name, PREVIEW_LIMITS)
    const [first] = preview.parts
    return first?.type === 'image' ? { type: 'image', ...first.image } : { type: 'parts', ...preview }
  }
  if (isSvgName(name) && !asText) return imageOf(await readRegular(absolute, limit), 'image/svg+xml')
  const text = await (stats.size <= DECODED_IN_LINE
    ? textAt(absolute, limit)
    : offload('previews', 'textAt', absolute, limit))
  return text ? { type: 'text', ...text } : NOT_SHOWN
}

function imageOf(bytes: Buffer, media_type: string): FileContent {
  return { type: 'image', media_type, data: bytes.toString('base64') }
}

function imageTypeOf(head: Buffer): string {
  const start = head.toString('latin1', 0, 8)
  return IMAGE_TYPES[start.charAt(0)] ?? (start.endsWith('ftyp') ? 'image/avif' : 'image/x-icon')
}

/** Throws on what is no fault of the file. */
function reasonOf(error: unknown): string {
  if (hasCode(error, 'tool_failed'))
    // The readers word their advice for a model.
    return error.message.replace(/ Ask the user[^.]*\./, '')
  if (['EACCES', 'EPERM'].includes(systemCode(error) ?? '')) return 'You have no permission to read it.'
  throw error
}

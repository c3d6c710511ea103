import { readFile } from 'node:fs/promises'
import { sizeInWords } from '@shared/words'
import { hasCode } from '../../errors'
import { hashBytes, MB } from '../../workspace/file-state'
import type { ResolvedPath } from '../../workspace/paths'
import { decodeText } from '../../workspace/text'
import type { DocumentKind } from '../files/file-kind'
import { seenAfterRead } from '../files/knowledge'
import { imageRoom, pageRoom } from '../files/room'
import { refusal } from '../refusal'
import type { ToolContext, ToolOutput } from '../tool'
import type { DocumentPage, DocumentRequest } from './document-page'
import { asSeen, knownCells } from './notebook/known-cells'

export const MAX_DOCUMENT_BYTES = 100 * MB
const MAX_PAGE_CHARACTERS = 40_000

export interface DocumentFile extends ResolvedPath {
  kind: DocumentKind
  size: number
  /** Where they have been read already. */
  bytes?: Buffer
}

type Paging = Pick<DocumentRequest, 'pages' | 'offset' | 'limit'>

/** For a notebook that can be read only as text, it gives the reason. */
export async function readDocument(
  file: DocumentFile,
  paging: Paging,
  context: ToolContext,
): Promise<ToolOutput | string> {
  try {
    if (file.size <= MAX_DOCUMENT_BYTES) return await read(file, paging, context)
    const tooLarge = `The file is ${sizeInWords(file.size)}, over the ${sizeInWords(MAX_DOCUMENT_BYTES)} limit for documents and images.`
    if (file.kind === 'notebook') return tooLarge
    throw refusal(`${tooLarge} Split or shrink it with a shell command.`)
  } catch (error) {
    if (!hasCode(error, 'tool_failed')) throw error
    throw refusal(`Cannot read ${file.display}. ${error.message}`)
  }
}

async function read(file: DocumentFile, paging: Paging, context: ToolContext): Promise<ToolOutput | string> {
  const { absolute, display, kind } = file
  const bytes = file.bytes ?? (await readFile(absolute, { signal: context.signal }))
  const hash = await hashBytes(bytes)
  if (kind === 'image') {
    const { image, description } = await context.offload('documents', 'fitImage', bytes)
    const text = `${display} is an image of ${description}.`
    return { text, summary: `Read ${display}`, images: [image], seen: [{ path: absolute, hash }] }
  }

  const request = { ...paging, room: pageRoom(context, MAX_PAGE_CHARACTERS), maxImages: imageRoom(context) }
  const page: (DocumentPage & { cells?: string[] }) | string =
    kind === 'notebook'
      ? await context.offload('documents', 'readNotebook', (await decodeText(bytes))?.text ?? '', request)
      : await context.offload('documents', 'readDocument', bytes, kind, request)
  if (typeof page === 'string') return page

  const { text, extent, images, details, covered, cells } = page
  const version = seenAfterRead(await context.seenHash(absolute), {
    hash,
    totalLines: covered.total,
    lines: covered.numbers,
  })
  const seen = [{ path: absolute, hash: version }]
  if (cells) {
    const earlier = version === hash ? cells : await knownCells(absolute, context)
    const shown = new Set(covered.numbers)
    seen.push(
      asSeen(
        absolute,
        cells.map((cell, index) => (shown.has(index + 1) ? cell : (earlier?.[index] ?? ''))),
      ),
    )
  }
  const summary = `Read ${display}${extent ? `, ${extent.replaceAll('-', '–')}` : ''}`
  return { text, summary, details, ...(images.length > 0 && { images }), seen }
}

import { readFile } from 'node:fs/promises'
import { z } from 'zod'
import { counted, sizeInWords } from '@shared/words'
import { hashBytes } from '../workspace/file-state'
import { resolvePath } from '../workspace/paths'
import { decodeText, type TextEncoding } from '../workspace/text'
import { readDocument } from './documents/read-document'
import { Count, PathArgument } from './files/arguments'
import { describeBinary, documentKind, isKnownBinary } from './files/file-kind'
import { defineReadingTool } from './files/file-tool'
import { requireRegularFile, statExisting } from './files/inspect'
import { seenAfterRead, TOO_LARGE } from './files/knowledge'
import { readLargePage, sampleOf } from './files/large-file'
import { type LinePage, readPage } from './files/line-page'
import { pageRoom } from './files/room'
import { MAX_EDIT_BYTES } from './files/text-file'
import { numbered, withNotes } from './files/words'
import { refusal } from './refusal'

const DEFAULT_LINES = 2000

export const readFileTool = defineReadingTool({
  name: 'read_file',
  description: 'Read a text file as numbered lines, or an image, PDF, notebook, .docx, .xlsx or .pptx.',
  parameters: z.object({
    path: PathArgument,
    offset: Count.optional().describe('First line, from 1'),
    limit: Count.optional().describe('Number of lines'),
    pages: z.coerce.string().optional().describe('Pages, slides, sheets or cells, such as 1-5'),
  }),
  everyday: true,
  title: ({ path }) => `Read ${path}`,
  access: ({ path }) => ({ paths: [path] }),

  async read(args, context) {
    const { signal } = context
    const path = await resolvePath(context.workspace, args.path)
    const { absolute, display } = path
    const stats = await statExisting(path, context)
    requireRegularFile(stats, display)

    const whole = stats.size <= MAX_EDIT_BYTES
    const bytes = whole ? await readFile(absolute, { signal }) : await sampleOf(absolute)
    const offset = args.offset || 1
    const limit = args.limit || DEFAULT_LINES
    const kind = documentKind(bytes, absolute)
    const file = kind && { ...path, kind, size: stats.size, bytes: whole ? bytes : undefined }
    const document = file && (await readDocument(file, { pages: args.pages ?? '', offset, limit }, context))
    if (typeof document === 'object') return document

    const decoded = isKnownBinary(bytes) ? undefined : await decodeText(bytes)
    if (!decoded) throw refusal(`${display} is ${describeBinary(bytes, stats.size)}`)

    const { text, encoding } = decoded
    const request = {
      offset,
      limit,
      newline: text.includes('\r') && !text.includes('\n') ? '\r' : '\n',
      count: whole,
      room: pageRoom(context) - (document?.length ?? 0),
    }
    const page = await (whole
      ? readPage([text], request)
      : readLargePage(absolute, encoding, request, signal))
    if (page.total && offset > page.total) {
      throw refusal(
        `${display} has only ${counted(page.total, 'line')}, so offset ${offset} is past its end.`,
      )
    }

    const stored = await context.seenHash(absolute)
    const seen = whole
      ? seenAfterRead(stored, {
          hash: await hashBytes(bytes),
          totalLines: page.total ?? Infinity,
          lines: page.lines.map((_, index) => offset + index).filter((line) => !page.cut.includes(line)),
        })
      : (stored ?? TOO_LARGE)

    const partial = page.more || offset > 1
    return {
      text: withNotes(numbered(page.lines, offset), [
        page.total === 0 && 'The file is empty.',
        partial && positionNote(page, offset, stats.size),
        cutNote(page, args.limit),
        encodingNote(encoding),
        document && `${document} It is shown as text.`,
        Boolean(args.pages) && 'pages applies only to documents. Use offset and limit for text.',
      ]),
      summary: `Read ${display}${partial ? `, lines ${offset}–${offset + page.lines.length - 1}` : ''}`,
      seen: [{ path: absolute, hash: seen }],
    }
  },
})

function positionNote({ lines, total, more }: LinePage, offset: number, size: number): string {
  const next = offset + lines.length
  const range = `Lines ${offset}-${next - 1} of ${total ?? `a ${sizeInWords(size)} file`}.`
  return more ? `${range} Use offset=${next} to read on.` : range
}

function cutNote({ cut: [firstCut] }: LinePage, limit: number | undefined): string | undefined {
  if (firstCut === undefined) return undefined
  return limit === 1
    ? 'The line is too long to show whole. Use ripgrep_search or a shell command for the rest.'
    : `Long lines are cut. To see more of one, read it alone: offset=${firstCut}, limit=1.`
}

function encodingNote({ name, strays }: TextEncoding): string | undefined {
  if (strays) return 'A few bytes are not valid UTF-8. Edit around them, and they stay as they are.'
  return name === 'UTF-8' ? undefined : `Read as ${name}. Edits keep that encoding.`
}

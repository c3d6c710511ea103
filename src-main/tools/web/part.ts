import type { Image } from '@shared/messages'
import { counted, sizeInWords } from '@shared/words'
import { headOf } from '../../workspace/lines'
import { imageRoom } from '../files/room'
import { withNotes } from '../files/words'
import { refusal } from '../refusal'
import type { ToolContext } from '../tool'
import type { Content } from './content'

export interface Paging {
  /** Characters of a text from 0, or lines of a PDF from 1. */
  offset: number
  pages: string
}

/** As much of the content as one result has room for, and how to read on. */
export async function partOf(
  content: Content,
  { offset, pages, room }: Paging & { room: number },
  context: ToolContext,
): Promise<{ text: string; images?: Image[] }> {
  if (content.kind === 'text') return { text: textPart(content.text, content.isPage, offset, room) }
  const { kind, bytes, type } = content
  if (kind === 'pdf') {
    return context.offload('documents', 'readDocument', bytes, kind, {
      pages,
      offset: offset || 1,
      limit: Infinity,
      room,
      maxImages: imageRoom(context),
    })
  }
  if (kind === 'image') {
    const { image, description } = await context.offload('documents', 'fitImage', bytes)
    return { text: `An image of ${description}.`, images: [image] }
  }
  throw refusal(
    `That is a binary file (${type || 'of an unknown type'}, ${sizeInWords(bytes.length)}). ` +
      'web_fetch reads pages, text, PDFs and images. Download it with a shell command.',
  )
}

function textPart(text: string, isPage: boolean, offset: number, room: number): string {
  if (text.trim() === '')
    return isPage
      ? '[The page has no text. It may need JavaScript, which web_fetch does not run.]'
      : '[It is empty.]'
  if (offset >= text.length)
    throw refusal(
      `The text has only ${counted(text.length, 'character')}, so offset ${offset} is past its end.`,
    )

  const rest = text.slice(offset)
  const more = rest.length > room
  const lineEnd = rest.lastIndexOf('\n', room - 1) + 1
  const part = more ? headOf(rest, lineEnd > room / 2 ? lineEnd : room) : rest
  const end = offset + part.length
  const position = `Characters ${offset}-${end} of ${text.length}.`
  return withNotes([part], [more ? `${position} Use offset=${end} to read on.` : offset > 0 && position])
}

import { counted, sizeInWords } from '@shared/words'
import { cutLine, headOf } from '../../workspace/lines'
import { refusal } from '../files/file-tool'
import { pageRoom } from '../files/room'
import { withNotes } from '../files/words'
import type { ToolContext, ToolOutput } from '../tool'
import type { Address } from './address'
import { recall, remember } from './recent'
import { requireReach, visit } from './visit'

const MAX_PAGE_CHARACTERS = 30_000
const MAX_SHOWN_URL = 500

/** A call without an offset always downloads, as a page under development changes from one look to the next. */
export async function readAddress(
  address: Address,
  offset: number,
  context: ToolContext,
): Promise<ToolOutput> {
  // The output folder stands for the session.
  const key = JSON.stringify([context.outputFolder, address.url.href, address.login])
  const earlier = offset > 0 ? recall(key) : undefined
  for (const destination of earlier?.destinations ?? []) await requireReach(destination, context)
  const current = earlier ?? (await visit(address, context))
  remember(key, current)

  const { url, content } = current
  if (content.kind === 'binary') {
    throw refusal(
      `${url} is a binary file (${content.type || 'of an unknown type'}, ${sizeInWords(content.bytes.length)}). ` +
        'web_fetch reads pages, text, PDFs and images. Download it with a shell command.',
    )
  }
  const { title, text } = content
  if (offset > 0 && offset >= text.length)
    throw refusal(
      `${url} has only ${counted(text.length, 'character')}, so offset ${offset} is past its end.`,
    )

  const head = [
    ...(title ? [`Title: ${title}`] : []),
    `URL: ${cutLine(url, MAX_SHOWN_URL)}${url === address.url.href ? '' : ' (after a redirect)'}`,
    '',
  ]
  const part = partOf(text, offset, pageRoom(context, MAX_PAGE_CHARACTERS) - head.join('\n').length)
  const end = offset + part.length
  const more = end < text.length
  return {
    text: withNotes(
      [...head, part],
      [
        text.trim() === '' &&
          (content.isPage
            ? 'The page has no text. It may need JavaScript, which web_fetch does not run.'
            : 'The answer is empty.'),
        offset > 0 && !earlier && 'This is a new download, so the text may have moved.',
        (more || offset > 0) &&
          `Characters ${offset}-${end} of ${text.length}.${more ? ` Use offset=${end} to read on.` : ''}`,
      ],
    ),
    summary: `Fetched ${title || cutLine(url, MAX_SHOWN_URL)}`,
    details: { type: 'page', url, title },
  }
}

/** It ends with a line where one ends near the limit. */
function partOf(text: string, offset: number, room: number): string {
  const rest = text.slice(offset)
  if (rest.length <= room) return rest
  const lineEnd = rest.lastIndexOf('\n', room - 1) + 1
  return headOf(rest, lineEnd > room / 2 ? lineEnd : room)
}

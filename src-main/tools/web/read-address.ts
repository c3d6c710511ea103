import { MB } from '../../workspace/file-state'
import { cutLine } from '../../workspace/lines'
import { BoundedCache } from '../files/bounded-cache'
import { pageRoom } from '../files/room'
import { withNotes } from '../files/words'
import type { ToolContext, ToolOutput } from '../tool'
import type { Address } from './address'
import { type Paging, partOf } from './part'
import { requireReach, type Visit, visit } from './visit'

const MAX_PAGE_CHARACTERS = 30_000
const MAX_SHOWN_URL = 300

/** Downloads, for the calls that read on in them. */
const recent = new BoundedCache<Visit>({ weight: 48 * MB, entries: 16, keepMs: 10 * 60_000 })

/** A call for the start always downloads, as a page under development changes from one look to the next. */
export async function readAddress(
  address: Address,
  paging: Paging,
  context: ToolContext,
): Promise<ToolOutput> {
  // The output folder stands for the session.
  const key = JSON.stringify([context.outputFolder, address.url.href, address.login])
  const kept = recent.get(key)
  const readsOn = paging.offset > 0 || (paging.pages !== '' && kept?.content.kind === 'pdf')
  const earlier = readsOn ? kept : undefined
  for (const destination of earlier?.destinations ?? []) await requireReach(destination, context)
  const current = earlier ?? (await visit(address, context))
  const { url, content } = current
  if (content.kind === 'text') recent.set(key, current, content.text.length)
  if (content.kind === 'pdf') recent.set(key, current, content.bytes.length)

  const title = content.kind === 'text' ? content.title : ''
  const shownUrl = cutLine(url, MAX_SHOWN_URL)
  const head = `${title && `Title: ${title}\n`}URL: ${shownUrl}${url === address.url.href ? '' : ' (after a redirect)'}\n`
  const room = pageRoom(context, MAX_PAGE_CHARACTERS) - head.length
  const { text, images = [] } = await partOf(content, { ...paging, room }, context)
  return {
    text: withNotes(
      [head, text],
      [readsOn && !earlier && 'This is a new download, so the text may have moved.'],
    ),
    summary: `Fetched ${title || shownUrl}`,
    details: { type: 'page', url, title },
    ...(images.length > 0 && { images }),
  }
}

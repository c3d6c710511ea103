import { z } from 'zod'
import { counted } from '@shared/words'
import type { WebConfig } from '../../config/schema'
import { cutLine, flatten } from '../../workspace/lines'
import { linesWithin, pageRoom } from '../files/room'
import { withNotes } from '../files/words'
import { defineTool, type ToolContext, type ToolOutput } from '../tool'
import { webUrl } from './address'
import { brave } from './search/brave'
import { duckduckgo } from './search/duckduckgo'
import type { Engine, Link } from './search/engine'
import { searxng } from './search/searxng'

const MAX_LINKS = 10
const MAX_QUERY = 400
const MAX_URL = 1000

const ENGINES: Record<WebConfig['search'], Engine> = { duckduckgo, searxng, brave }

export const webSearchTool = defineTool({
  name: 'web_search',
  description: 'Search the web.',
  parameters: z.object({ query: z.string().trim().min(1).max(MAX_QUERY) }),
  effects: ['network'],
  everyday: true,
  title: ({ query }) => `Search the web for "${flatten(query)}"`,
  prepare: async ({ query }, context) => ({ run: () => search(flatten(query), context) }),
})

async function search(query: string, context: ToolContext): Promise<ToolOutput> {
  const found = await ENGINES[context.web.search](query, context)
  const links = usable(found.links)
  const entries = links.map(
    ({ title, url, snippet }, index) => `${index + 1}. ${title}\n${url}\n${snippet}`.trim() + '\n',
  )
  const shown = linesWithin(entries, pageRoom(context))
  return {
    text: withNotes(shown, [
      links.length === 0 && 'No results. Try fewer or other words.',
      shown.length < links.length && `${counted(links.length - shown.length, 'more result')} did not fit.`,
      found.note,
    ]),
    summary: `Searched the web for "${query}": ${counted(shown.length, 'result')}`,
    details: { type: 'links', links: links.slice(0, shown.length) },
  }
}

function usable(found: Link[]): Link[] {
  const links = new Map<string, Link>()
  for (const { url: written, title, snippet } of found) {
    const url = webUrl(written)?.href
    if (!url || url.length > MAX_URL || links.has(url)) continue
    links.set(url, {
      url,
      title: cutLine(flatten(title) || url, 150),
      snippet: cutLine(flatten(snippet), 350),
    })
  }
  return [...links.values()].slice(0, MAX_LINKS)
}

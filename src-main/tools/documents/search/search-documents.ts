import { dirname } from 'node:path'
import { counted } from '@shared/words'
import { displayPath } from '../../../workspace/paths'
import { runRipgrep } from '../../files/ripgrep'
import { parseFoundLine, type SearchPage } from '../../files/search-page'
import type { ToolContext } from '../../tool'
import type { Searchable } from './searchable-text'
import { textToSearch } from './text-cache'

const TIME_LIMIT_MS = 60_000
/** Starting ripgrep takes longer than searching a document's text. */
const BATCH = { files: 50, ms: 200 }

interface Document extends Searchable {
  file: string
}

export interface DocumentSearch {
  /** Absolute. */
  paths: string[]
  /** ripgrep's, for the pattern and the form of its output. */
  flags: string[]
  page: SearchPage
}

/** Adds the documents' matches to the page, until it is full. Gives what could not be searched, and why. */
export async function searchDocuments(
  { paths, flags, page }: DocumentSearch,
  context: ToolContext,
): Promise<string[]> {
  const deadline = Date.now() + TIME_LIMIT_MS
  // A match across lines must not run on into the next document.
  const most = flags.includes('--multiline') ? 1 : BATCH.files
  const waiting = [...paths]
  const gaps: string[] = []
  const load = async (path: string): Promise<Document> => ({
    ...(await textToSearch(path, context)),
    file: displayPath(context.workspace, path),
  })

  while (waiting.length > 0 && !page.more) {
    if (Date.now() > deadline) {
      return [
        `${counted(waiting.length, 'document')} from ${displayPath(context.workspace, waiting[0] ?? '')} on (out of time: search again)`,
        ...gaps,
      ]
    }
    const folder = dirname(waiting[0] ?? '')
    const batch: Document[] = []
    for (const end = Date.now() + BATCH.ms; waiting.length > 0 && batch.length < most && Date.now() < end;) {
      batch.push(...(await Promise.all(waiting.splice(0, Math.min(most, 2)).map(load))))
    }
    gaps.push(...batch.flatMap(({ file, gap }) => (gap ? [`${file} (${gap})`] : [])))
    const failure = await searchBatch(batch, { flags, page, folder }, context.signal)
    if (failure) gaps.push(...batch.map(({ file }) => `${file} (${failure})`))
  }
  return gaps
}

/** ripgrep itself reads the texts, so that a pattern means the same as in any file. They never touch the disk. */
async function searchBatch(
  batch: Document[],
  { flags, page, folder }: Omit<DocumentSearch, 'paths'> & { folder: string },
  signal: AbortSignal,
): Promise<string | undefined> {
  let lines = 0
  const spans = batch.map((document) => ({ document, before: lines, last: (lines += document.lines) }))
  if (lines === 0) return undefined
  const { rejection, warning } = await runRipgrep({
    args: [...flags, '--text', '--', '-'],
    input: batch.map(({ text }) => text),
    folder,
    separator: '\n',
    signal,
    take(record) {
      const line = parseFoundLine(record)
      const span = line && spans.find(({ last }) => line.number <= last)
      if (!span) return true
      const { file, places } = span.document
      const number = line.number - span.before
      return page.add({ ...line, file, number, place: places[number - 1] })
    },
  })
  return rejection ?? warning
}

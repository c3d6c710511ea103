import type { Image } from '@shared/messages'
import type { ToolDetails } from '@shared/tool-details'
import { counted } from '@shared/words'
import { LoomError } from '../../errors'
import { cutLine, flatten } from '../../workspace/lines'
import { withNotes } from '../files/words'
import { refusal } from '../refusal'
import { type Content, type Line, piecesOf } from './content'
import { asRanges, selectSections } from './page-ranges'

const MAX_HEADING_CHARACTERS = 150

export interface DocumentRequest {
  pages: string
  /** These two count the lines of the chosen sections, without their headings. */
  offset: number
  limit: number
  /** The most characters that the lines may take. */
  room: number
  maxImages: number
}

export interface DocumentPage {
  text: string
  /** Such as "pages 1-3". Undefined where the page is all of the document. */
  extent?: string
  images: Image[]
  details?: ToolDetails
  /** The sections that were shown to their end, or the lines if there is only one section. */
  covered: { total: number; numbers: number[] }
}

interface Shown {
  number: number
  lines: Line[]
  /** Where these lines begin among the section's, from 0, and how many it has. */
  start: number
  total: number
}

/** As much of the chosen sections as one result holds, and how to read on. */
export async function readDocumentPage(content: Content, request: DocumentRequest): Promise<DocumentPage> {
  const { unit, count, names = [] } = content
  const { offset, limit, room, maxImages } = request
  const numbers = selectSections(request.pages, content)
  const sheets = names.map((name, index) => `${index + 1} ${name}`).join(', ')
  const texts = names.length > 1 ? [`[Sheets, to choose by pages: ${cutLine(sheets, room / 10)}]`] : []
  const shown: Shown[] = []
  const images: Image[] = []
  let details: ToolDetails | undefined
  let [left, passed, taken, more] = [room - sizeOf(texts), 0, 0, false]

  for (const number of numbers) {
    const section = await content.section(number, { alone: numbers.length === 1 })
    const pieces = section.lines.flatMap(piecesOf)
    const start = Math.max(0, offset - 1 - passed)
    passed += pieces.length
    if (start >= pieces.length) continue

    const title = section.heading && cutLine(flatten(section.heading), MAX_HEADING_CHARACTERS)
    const heading = title ? [`--- ${title}${start > 0 ? ', continued' : ''} ---`] : []
    // A PDF is cut between pages where it can be.
    more = unit === 'page' && taken > 0 && sizeOf([...heading, ...pieces.map(({ text }) => text)]) > left
    const lines: Line[] = []
    for (const line of more ? [] : pieces.slice(start)) {
      const added = [
        ...heading.splice(0),
        unit === 'document' ? `${offset + taken}\t${line.text}` : line.text,
      ]
      const noPicture = line.picture !== undefined && images.length === maxImages
      more = taken > 0 && (taken === limit || sizeOf(added) > left || noPicture)
      if (more) break
      added.push(...(await addPicture(line, images)))
      texts.push(...added)
      left -= sizeOf(added)
      lines.push(line)
      taken++
    }
    if (lines.length > 0) {
      shown.push({ number, lines, start, total: pieces.length })
      details ??= section.details?.(lines)
    }
    if (more) break
  }

  if (count > 0 && taken === 0) {
    const subject = request.pages && unit !== 'document' ? 'That part of the file' : 'The file'
    throw refusal(`${subject} reads as only ${counted(passed, 'line')}, so offset ${offset} is past its end.`)
  }
  const lineRange = `${offset}-${offset + taken - 1}`
  const extent =
    count === 1
      ? `lines ${lineRange} of ${passed}`
      : `${unit}${shown.length > 1 ? 's' : ''} ${cutLine(asRanges(shown.map(({ number }) => number)), 50)} of ${count}`
  const partial = more || offset > 1 || numbers.length < count
  const next =
    unit === 'page'
      ? nextOfPdf(numbers, shown)
      : `offset=${offset + taken}${request.pages && count > 1 ? ' and the same pages' : ''}`
  return {
    text: withNotes(texts, [
      count === 0 && `The file has no ${unit}s.`,
      partial && `Showing ${extent}.${more ? ` Use ${next} to read on.` : ''}`,
      more && unit === 'sheet' && 'To filter or sum rows, use the spreadsheet tool.',
      unit === 'document' && request.pages !== '' && 'A Word file has no fixed pages. Use offset and limit.',
    ]),
    extent: partial ? extent : undefined,
    images,
    details,
    covered: coveredBy(shown, count),
  }
}

function sizeOf(texts: string[]): number {
  return texts.reduce((sum, text) => sum + text.length + 1, 0)
}

/** Gives the words to show where the picture cannot be. */
async function addPicture(line: Line, images: Image[]): Promise<string[]> {
  try {
    if (line.picture) images.push(await line.picture())
    return []
  } catch (error) {
    if (!(error instanceof LoomError)) throw error
    return [`[${cutLine(error.message, MAX_HEADING_CHARACTERS)}]`]
  }
}

/** By pages, which spares the next call those before. */
function nextOfPdf(numbers: number[], shown: Shown[]): string {
  const { number = 0, start = 0, lines = [], total = 0 } = shown.at(-1) ?? {}
  const cut = start + lines.length < total
  const pages = `pages="${asRanges(numbers.filter((each) => each >= (cut ? number : number + 1)))}"`
  return cut ? `${pages} and offset=${start + lines.length + 1}` : pages
}

function coveredBy(shown: Shown[], count: number): DocumentPage['covered'] {
  const [only] = shown
  if (count === 1 && only)
    return { total: only.total, numbers: only.lines.map((_, index) => only.start + index + 1) }
  const ended = shown.filter(({ start, lines, total }) => start + lines.length === total)
  return { total: count, numbers: ended.map(({ number }) => number) }
}

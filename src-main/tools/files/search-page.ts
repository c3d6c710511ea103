import { cutLine } from '../../workspace/lines'
import { decodeText } from '../../workspace/text'
import { linesWithin } from './room'

const MAX_LINE_CHARACTERS = 400
const LEAD_CHARACTERS = 100
const GAP = '--'

/** One line of ripgrep's output. Only a matching line has a column, which counts bytes from 1. */
export interface FoundLine {
  file: string
  number: number
  column?: number
  bytes: Buffer
  /** In a document, what stands for the line's number: "page 3". */
  place?: string
}

export interface Hit {
  path: string
  place: string
  text: string
}

/** Undefined for a remark, such as that a file is binary. */
export function parseFoundLine(record: Buffer): FoundLine | undefined {
  const split = record.indexOf(0)
  const position = /^(\d+)(?::(\d+):|[-:])/.exec(record.toString('latin1', split + 1, split + 48))
  if (split === -1 || !position) return undefined
  return {
    file: record.toString('utf8', 0, split),
    number: Number(position[1]),
    column: position[2] === undefined ? undefined : Number(position[2]),
    bytes: record.subarray(split + 1 + position[0].length),
  }
}

interface SearchRequest {
  offset: number
  limit: number
  context: number
  /** The most characters that the lines may take. */
  room: number
}

/** Collects the matching lines after the first `offset`, with the lines around them. */
export class SearchPage {
  readonly lines: string[] = []
  readonly hits: Hit[] = []
  /** Matching lines so far, skipped or shown. */
  passed = 0
  more = false
  /** Whether a match on the page lacks some of the lines around it. */
  lostContext = false
  private room: number
  private full = false
  private waiting: FoundLine[] = []
  private lastMatch: FoundLine | undefined
  private lastShown: FoundLine | undefined

  constructor(private readonly request: SearchRequest) {
    this.room = request.room
  }

  /** False once a match is left for the next page. */
  async add(line: FoundLine): Promise<boolean> {
    const { offset, limit, context } = this.request
    const near = (a: FoundLine | undefined, b: FoundLine): boolean =>
      a?.file === b.file && b.number - a.number <= context
    if (line.column === undefined) {
      if (!near(this.lastMatch, line)) {
        this.waiting = [...this.waiting.filter((earlier) => near(earlier, line)), line]
      } else if (!(await this.showIfFits([line]))) {
        this.lostContext = true
      }
      return true
    }

    if (this.passed >= offset) {
      const group = [...this.waiting.splice(0).filter((earlier) => near(earlier, line)), line]
      if (!this.lastMatch) await this.showFirst(group)
      else this.more = this.passed === offset + limit || !(await this.showIfFits(group))
      if (this.more) return false
      this.lastMatch = line
      this.hits.push({ path: line.file, place: placeOf(line), text: await excerptOf(line) })
    }
    this.passed++
    return true
  }

  /** A page always has one match, so that paging moves on. Half of the room stays for the lines after it. */
  private async showFirst(group: FoundLine[]): Promise<void> {
    const [match = '', ...before] = await Promise.all(group.toReversed().map(format))
    const kept = linesWithin(before, (this.room - match.length) / 2).reverse()
    this.lostContext = kept.length < before.length
    this.show([...kept, cutLine(match, this.room)], group)
  }

  private async showIfFits(group: FoundLine[]): Promise<boolean> {
    const [first] = group
    const follows = first && this.lastShown?.file === first.file && this.lastShown.number === first.number - 1
    const gap = this.request.context > 0 && !follows ? [GAP] : []
    const texts = [...gap, ...(await Promise.all(group.map(format)))]
    this.full ||= linesWithin(texts, this.room).length < texts.length
    if (!this.full) this.show(texts, group)
    return !this.full
  }

  private show(texts: string[], group: FoundLine[]): void {
    this.lines.push(...texts)
    this.room -= texts.join('\n').length + 1
    this.lastShown = group.at(-1)
  }
}

function placeOf({ place, number }: FoundLine): string {
  return place ?? String(number)
}

async function format(line: FoundLine): Promise<string> {
  const mark = line.column === undefined ? '-' : ':'
  return `${line.file}${mark}${placeOf(line)}${mark}${await excerptOf(line)}`
}

/** A long line is cut around its match, where ripgrep has passed that much of it on. */
async function excerptOf({ bytes, column = 1 }: FoundLine): Promise<string> {
  const text = ((await decodeText(bytes))?.text ?? bytes.toString()).replace(/\r$/, '')
  if (text.length <= MAX_LINE_CHARACTERS) return text
  if (column > bytes.length) return `${cutLine(text, MAX_LINE_CHARACTERS)} [the match is at byte ${column}]`
  const start = bytes.toString('utf8', 0, column - 1).length - LEAD_CHARACTERS
  const rest = start > 0 ? `…${text.slice(start).replace(/^[\udc00-\udfff]/, '')}` : text
  return cutLine(rest, MAX_LINE_CHARACTERS)
}

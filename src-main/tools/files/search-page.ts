import { cutLine } from '../../workspace/lines'
import { decodeText } from '../../workspace/text'

const MAX_PAGE_CHARACTERS = 30_000
const MAX_LINE_CHARACTERS = 400
const LEAD_CHARACTERS = 100

/** One line of ripgrep's output. Only a matching line has a column, which counts bytes from 1. */
export interface FoundLine {
  file: string
  number: number
  column?: number
  bytes: Buffer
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

/** Collects the matching lines after the first `offset`, with the lines around them. */
export class SearchPage {
  readonly lines: string[] = []
  /** Matching lines so far, skipped or shown. */
  passed = 0
  more = false
  private room = MAX_PAGE_CHARACTERS
  private waiting: FoundLine[] = []
  private lastMatch: FoundLine | undefined
  private lastShown: FoundLine | undefined

  constructor(private readonly request: { offset: number; limit: number; context: number }) {}

  /** False once the page is full. */
  async add(line: FoundLine): Promise<boolean> {
    const { offset, limit, context } = this.request
    const near = (a: FoundLine | undefined, b: FoundLine): boolean =>
      a?.file === b.file && b.number - a.number <= context
    if (line.column === undefined) {
      if (near(this.lastMatch, line)) await this.show(line)
      else this.waiting = [...this.waiting.filter((earlier) => near(earlier, line)), line]
      return true
    }

    this.more = this.passed === offset + limit || this.room <= 0
    if (this.more) return false
    if (++this.passed <= offset) return true
    for (const earlier of this.waiting.splice(0)) if (near(earlier, line)) await this.show(earlier)
    await this.show(line)
    this.lastMatch = line
    return true
  }

  private async show(line: FoundLine): Promise<void> {
    const follows = this.lastShown?.file === line.file && this.lastShown.number === line.number - 1
    if (this.request.context > 0 && this.lastShown && !follows) this.lines.push('--')
    const mark = line.column === undefined ? '-' : ':'
    const text = `${line.file}${mark}${line.number}${mark}${await excerptOf(line)}`
    this.lines.push(text)
    this.room -= text.length
    this.lastShown = line
  }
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

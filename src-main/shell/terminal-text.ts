import { headOf } from '../workspace/lines'

/** The height of a command's terminal, and so the most rows that a program can redraw. */
export const ROWS = 50

const MAX_LINE_CHARS = 8000
const MAX_COLUMN = 500

const TEXT = /[^\0-\x08\n-\x1f\x7f-\x9f]/.source
const CSI = /\x1b\[([0-?]*)[ -/]*/.source
const TITLE_OR_LINK = /\x1b[\]P_^X][^\x07\x1b\n]*/.source
const ESCAPE = /\x1b[ -/]*/.source

/** Its groups: text within a line, a run of whole lines, and a CSI sequence's parameters and letter. */
const TOKEN = new RegExp(
  `(${TEXT}+)|(\r?\n(?:${TEXT}*\r?\n)*)|${CSI}([@-~])?|${TITLE_OR_LINK}\x07?|${ESCAPE}[0-~]|[^]`,
  'g',
)
const UNFINISHED = new RegExp(`^(?:${CSI}|${TITLE_OR_LINK}|${ESCAPE})$`)
const MAX_UNFINISHED_CHARS = 4000
const HALF_CHARACTER = /\p{Surrogate}/gu

/** Turns a terminal's stream into the text that a person would read: no colours, and each line's last state. */
export class TerminalText {
  private above: string[] = []
  private line = ''
  private below: string[] = []
  private column = 0
  private unfinished = ''
  private settled = ''
  private heldRows: number

  /** An eager reader gets each line at once, until the program turns out to redraw lines above the cursor. */
  constructor({ eager }: { eager: boolean }) {
    this.heldRows = eager ? 0 : ROWS
  }

  /** The text that may still change. */
  get partial(): string {
    const below = this.below.slice(0, this.below.findLastIndex(Boolean) + 1)
    return [...this.above, this.line, ...below].join('\n').replace(HALF_CHARACTER, '')
  }

  /** Returns the text that can no longer change. */
  write(chunk: string): string {
    const stream = this.unfinished + chunk
    const last = stream.includes('\x1b') ? stream.slice(stream.lastIndexOf('\x1b')) : ''
    const open = UNFINISHED.test(last) ? last : ''
    // Of a long one, such as a picture, the start is enough to know its end.
    this.unfinished = open.slice(0, MAX_UNFINISHED_CHARS)
    const complete = stream.slice(0, stream.length - open.length)
    for (const [token, text, lines, parameters = '', letter] of complete.matchAll(TOKEN)) {
      if (text) this.print(text)
      else if (lines) this.printLines(lines)
      else if (letter) this.control(letter, parameters)
      else if (token === '\r') this.column = 0
      else if (token === '\b') this.column = Math.max(this.column - 1, 0)
    }
    const { settled } = this
    this.settled = ''
    return settled.replace(HALF_CHARACTER, '')
  }

  private print(text: string): void {
    // A redraw from the margin replaces the line, or "Done" over "Loading 99%" would read "Doneing 99%".
    const rest = this.column === 0 ? '' : this.line.slice(this.column + text.length)
    this.line = this.line.slice(0, this.column).padEnd(this.column) + text + rest
    this.column += text.length
    if (this.line.length <= 2 * MAX_LINE_CHARS) return
    const start = headOf(this.line, this.line.length - MAX_LINE_CHARS)
    this.settleRows(0)
    this.settled += start
    this.line = this.line.slice(start.length)
    this.column = Math.max(this.column - start.length, 0)
  }

  private printLines(run: string): void {
    for (const text of run.split(/\r?\n/).slice(0, -1)) {
      if (text) this.print(text)
      this.moveDown(1)
      this.column = 0
    }
  }

  private control(letter: string, parameters: string): void {
    const [first = 0, second = 0] = parameters
      .split(';')
      .map((value) => Math.min(Number(value) || 0, MAX_COLUMN))
    const count = first || 1
    if ('KJ'.includes(letter)) this.line = first === 0 ? this.line.slice(0, this.column) : ''
    if (letter === 'J') this.below = []
    if ('AF'.includes(letter)) this.moveUp(count)
    if ('BE'.includes(letter)) this.moveDown(Math.min(count, this.below.length))
    if ('EF'.includes(letter)) this.column = 0
    if (letter === 'G') this.column = count - 1
    if (letter === 'C') this.column = Math.max(this.column, Math.min(this.column + count, MAX_COLUMN))
    if (letter === 'D') this.column = Math.max(this.column - count, 0)
    if (letter === 'H') {
      // Windows moves to a new row this way, in place of a newline.
      if (this.line) this.moveDown(1)
      this.column = Math.max(second - 1, 0)
    }
  }

  private moveUp(rows: number): void {
    this.heldRows = ROWS
    for (let left = Math.min(rows, this.above.length); left > 0; left--) {
      this.below.unshift(this.line)
      this.line = this.above.pop() ?? ''
    }
  }

  private moveDown(rows: number): void {
    for (let left = rows; left > 0; left--) {
      this.above.push(this.line)
      this.line = this.below.shift() ?? ''
    }
    this.settleRows(this.heldRows)
  }

  private settleRows(kept: number): void {
    while (this.above.length > kept) this.settled += `${this.above.shift()}\n`
  }
}

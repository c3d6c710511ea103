import { headOf } from '../workspace/lines'

const MAX_LINE_CHARS = 8000
const MAX_COLUMN = 500

/** Plain lines, a CSI sequence with its parameters and letter, a string such as a title, any other escape, a control. */
const TOKEN =
  /([^\0-\x08\n-\x1f\x7f]+)|((?:\r?\n)(?:[^\0-\x08\n-\x1f\x7f]*\r?\n)*)|\x1b\[([0-?]*)[ -/]*([@-~])|\x1b[\]P_^X][^\x07\x1b\n]*\x07?|\x1b[ -/]*[0-~]|[^]/g
const UNFINISHED = /\x1b(?:\[[0-?]*[ -/]*|[\]P_^X][^\x07\x1b\n]*|[ -/]*)$/
const MAX_UNFINISHED_CHARS = 4000
const HALF_CHARACTER = /\p{Surrogate}/gu

/** Turns a terminal's stream into the text that a person would read: no colours, and each line's last state. */
export class TerminalText {
  private line = ''
  private column = 0
  private unfinished = ''

  /** The line that is still being written. */
  get partial(): string {
    return this.line.replace(HALF_CHARACTER, '')
  }

  /** Returns the text that can no longer change. */
  write(chunk: string): string {
    const stream = this.unfinished + chunk
    this.unfinished = UNFINISHED.exec(stream.slice(-MAX_UNFINISHED_CHARS))?.[0] ?? ''
    let finished = ''
    for (const [token, text, lines, parameters, letter] of stream
      .slice(0, stream.length - this.unfinished.length)
      .matchAll(TOKEN)) {
      if (text) finished += this.print(text)
      else if (lines) finished += this.takeLine() + lines.replaceAll('\r', '')
      else if (letter) finished += this.control(letter, parameters ?? '')
      else if (token === '\r') this.column = 0
      else if (token === '\b') this.column = Math.max(this.column - 1, 0)
    }
    return finished
  }

  /** Returns the last line, which had no newline. */
  end(): string {
    return this.takeLine()
  }

  private print(text: string): string {
    // A redraw from the margin replaces the line, or "Done" over "Loading 99%" would read "Doneing 99%".
    const rest = this.column === 0 ? '' : this.line.slice(this.column + text.length)
    this.line = this.line.slice(0, this.column).padEnd(this.column) + text + rest
    this.column += text.length
    if (this.line.length <= 2 * MAX_LINE_CHARS) return ''
    const settled = headOf(this.line, this.line.length - MAX_LINE_CHARS)
    this.line = this.line.slice(settled.length)
    this.column = Math.max(this.column - settled.length, 0)
    return settled.replace(HALF_CHARACTER, '')
  }

  private control(letter: string, parameters: string): string {
    const [first = 0, second = 0] = parameters
      .split(';')
      .map((value) => Math.min(Number(value) || 0, MAX_COLUMN))
    const count = first || 1
    if (letter === 'K' || letter === 'J') this.line = first === 0 ? this.line.slice(0, this.column) : ''
    else if (letter === 'G') this.column = count - 1
    else if (letter === 'C') this.column = Math.max(this.column, Math.min(this.column + count, MAX_COLUMN))
    else if (letter === 'D') this.column = Math.max(this.column - count, 0)
    else if (letter === 'H') return this.jump(Math.max(second - 1, 0))
    return ''
  }

  /** Windows moves to a new row this way, in place of a newline. */
  private jump(column: number): string {
    const left = this.takeLine()
    this.column = column
    return left && `${left}\n`
  }

  private takeLine(): string {
    const line = this.partial
    this.line = ''
    this.column = 0
    return line
  }
}

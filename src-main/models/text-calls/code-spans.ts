import { FUNCTION, OPEN } from './reading'

const TILDES = /^[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?(~{3,})/
const INDENT = /^( {4}|\t)/
const BLOCK_QUOTE = /^\s*>/
const BARE_FENCE = /^[\s>]*(`{3,}|~{3,})\s*$/

/** Follows Markdown as it streams, to tell whether the next character is part of code or of a quotation. */
export class CodeSpans {
  #line = ''
  #fence = ''
  /** The backticks of inline code that began on an earlier line. */
  #carried = ''
  #hasWords = false
  /** An indented line would be code here: after words and a blank line, or after other such code. */
  #mayIndent = false

  get isInCode(): boolean {
    const line = this.#line
    if (BLOCK_QUOTE.test(line)) return true
    if (this.#fence !== '') return !this.#closesFence()
    return this.#isIndented() || TILDES.test(line) || this.#openTicks() !== ''
  }

  get isAtLineStart(): boolean {
    return this.#line.trim() === ''
  }

  /** A call is a block of its own, so what follows it starts afresh. */
  endBlock(): void {
    this.#line = this.#fence = this.#carried = ''
    this.#hasWords = this.#mayIndent = false
  }

  add(text: string): void {
    const [first = '', ...lines] = text.split('\n')
    this.#line += first
    for (const line of lines) {
      this.#endLine()
      this.#line = line
    }
  }

  #closesFence(): boolean {
    return BARE_FENCE.exec(this.#line)?.[1]?.startsWith(this.#fence) === true
  }

  #isIndented(): boolean {
    return this.#mayIndent && INDENT.test(this.#line)
  }

  #openTicks(): string {
    let open = this.#carried
    for (const [run] of this.#line.matchAll(/\\`|`+/g)) {
      if (open === '') open = run.startsWith('`') ? run : ''
      else if (run.replace('\\', '') === open) open = ''
    }
    return open
  }

  #endLine(): void {
    const line = this.#line
    this.#mayIndent = this.isAtLineStart ? this.#hasWords : this.#isIndented()
    this.#hasWords ||= !this.isAtLineStart
    if (this.#fence !== '') {
      if (this.#closesFence()) this.#fence = ''
      return
    }
    const ticks = this.#openTicks()
    this.#fence = TILDES.exec(line)?.[1] ?? (ticks.length >= 3 ? ticks : '')
    // A stray backtick must not hide a call on the next line, so only an example is followed across lines.
    const goesOn = this.#carried === '' ? line.includes(OPEN) || line.includes(FUNCTION) : line.trim() !== ''
    this.#carried = goesOn && this.#fence === '' ? ticks : ''
  }
}

import { FUNCTION, OPEN } from './reading'

const TILDES = /^[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?(~{3,})/
const INDENT = /^( {4}|\t)/
const BLOCK_QUOTE = /^\s*>/
const BARE_FENCE = /^[\s>]*(`{3,}|~{3,})\s*$/
const HEAD_CHARS = 200

/** Follows Markdown as it streams, to tell whether the next character is part of code or of a quotation. */
export class CodeSpans {
  #line = ''
  /** These four spare a long line from being read anew at each tag in it. */
  #head = ''
  #isBlank = true
  #ticks = ''
  #unread = ''
  #fence = ''
  /** The backticks of inline code that began on an earlier line. */
  #carried = ''
  #hasWords = false
  /** An indented line would be code here: after words and a blank line, or after other such code. */
  #mayIndent = false

  /** Ask only before a tag, so that no run of backticks is cut. */
  get isInCode(): boolean {
    if (BLOCK_QUOTE.test(this.#head)) return true
    if (this.#fence !== '') return !this.#closesFence()
    return this.#isIndented() || TILDES.test(this.#head) || this.#openTicks() !== ''
  }

  get isAtLineStart(): boolean {
    return this.#isBlank
  }

  /** A call is a block of its own, so what follows it starts afresh. */
  endBlock(): void {
    this.#fence = this.#carried = ''
    this.#hasWords = this.#mayIndent = false
    this.#startLine()
  }

  add(text: string): void {
    for (const [index, piece] of text.split('\n').entries()) {
      if (index > 0) {
        this.#endLine()
        this.#startLine()
      }
      this.#line += piece
      this.#unread += piece
      this.#head += piece.slice(0, HEAD_CHARS - this.#head.length)
      this.#isBlank &&= piece.trim() === ''
    }
  }

  #startLine(): void {
    this.#line = this.#head = this.#unread = ''
    this.#ticks = this.#carried
    this.#isBlank = true
  }

  #closesFence(): boolean {
    return BARE_FENCE.exec(this.#head)?.[1]?.startsWith(this.#fence) === true
  }

  #isIndented(): boolean {
    return this.#mayIndent && INDENT.test(this.#head)
  }

  #openTicks(): string {
    let open = this.#ticks
    for (const [run] of this.#unread.matchAll(/\\`|`+/g)) {
      if (open === '') open = run.startsWith('`') ? run : ''
      else if (run.replace('\\', '') === open) open = ''
    }
    this.#unread = ''
    return (this.#ticks = open)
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
    this.#fence = (TILDES.exec(this.#head)?.[1] ?? (ticks.length >= 3 ? ticks : '')).slice(0, HEAD_CHARS)
    // A stray backtick must not hide a call on the next line, so only an example is followed across lines.
    const goesOn = this.#carried === '' ? line.includes(OPEN) || line.includes(FUNCTION) : line.trim() !== ''
    this.#carried = goesOn && this.#fence === '' ? ticks : ''
  }
}

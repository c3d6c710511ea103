import { FUNCTION, OPEN } from './reading'

const TILDES = /^[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?(~{3,})/
const BARE_FENCE = /^[\s>]*(`{3,}|~{3,})\s*$/

/** Follows Markdown as it streams, to tell whether the next character is part of a code block or inline code. */
export class CodeSpans {
  #line = ''
  #fence = ''
  /** The backticks of inline code that began on an earlier line. */
  #carried = ''

  get isInCode(): boolean {
    return this.#fence !== '' || TILDES.test(this.#line) || this.#openTicks() !== ''
  }

  add(text: string): void {
    const [first = '', ...lines] = text.split('\n')
    this.#line += first
    for (const line of lines) {
      this.#endLine()
      this.#line = line
    }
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
    if (this.#fence !== '') {
      if (BARE_FENCE.exec(line)?.[1]?.startsWith(this.#fence)) this.#fence = ''
      return
    }
    const ticks = this.#openTicks()
    this.#fence = TILDES.exec(line)?.[1] ?? (ticks.length >= 3 ? ticks : '')
    // A stray backtick must not hide a call on the next line, so only an example is followed across lines.
    const goesOn = this.#carried === '' ? line.includes(OPEN) || line.includes(FUNCTION) : line.trim() !== ''
    this.#carried = goesOn && this.#fence === '' ? ticks : ''
  }
}

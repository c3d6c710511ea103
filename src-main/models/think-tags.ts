import type { Draft } from './draft'
import type { Entry } from './history'

const OPEN = '<think>'
const CLOSE = '</think>'

/** The length of the longest end of the text that the closing tag starts with. */
function partialClose(text: string): number {
  const start = text.lastIndexOf('<')
  return start >= 0 && CLOSE.startsWith(text.slice(start)) ? text.length - start : 0
}

/** Whether a closing tag after this text is a word in an answer, not the end of thinking. */
function isMention(before: string): boolean {
  return before.includes(OPEN) || /[ \t`'"(]$/.test(before) || before.split('```').length % 2 === 0
}

/** Whether this model's previous reply showed that its template writes the opening tag. */
export function templateOpensTag(history: readonly Entry[]): boolean {
  return history.findLast((entry) => entry.role === 'assistant')?.opaque?.thinking_in === 'open_tag'
}

/**
 * Parts a reply's content into thinking and text. Some chat templates write <think> themselves, so that only
 * the closing tag arrives. The first such reply streams as text and is put right at that tag.
 */
export class ThinkTags {
  readonly #draft: Draft
  readonly #startsOpen: boolean
  #state: 'start' | 'thinking' | 'undecided' | 'gap' | 'text' = 'start'
  #held = ''

  constructor(draft: Draft, startsOpen: boolean) {
    this.#draft = draft
    this.#startsOpen = startsOpen
  }

  /** The server sends thinking in a field of its own, so the content is all text. */
  disarm(): void {
    if (this.#state === 'start') this.#state = 'gap'
  }

  push(content: string): void {
    this.#held += content
    if (this.#state === 'start') this.#readStart()
    if (this.#state === 'thinking' || this.#state === 'undecided') this.#readToClose()
    if (this.#state === 'gap') {
      this.#held = this.#held.replace(/^[\r\n]+/, '')
      if (this.#held !== '') this.#state = 'text'
    }
    if (this.#state === 'text') this.#release('text', this.#held.length)
  }

  /** `complete` says that the model ended its reply itself. */
  finish(complete: boolean): void {
    this.#release(this.#state === 'thinking' ? 'thinking' : 'text', this.#held.length)
    if (this.#state !== 'thinking' || this.#draft.opaque.thinking_in) return
    if (!complete) {
      this.#draft.opaque.thinking_in = 'open_tag'
      return
    }
    // No closing tag came, so this time the template had opened none.
    const answer = this.#words('thinking')
    const calls = this.#draft.parts.splice(0).filter(({ type }) => type !== 'thinking')
    this.#draft.write('text', answer)
    this.#draft.parts.push(...calls)
  }

  #readStart(): void {
    const start = this.#held.trimStart()
    if (start.startsWith(OPEN)) {
      this.#held = start.slice(OPEN.length)
      this.#draft.opaque.thinking_in = 'tags'
      this.#state = 'thinking'
    } else if (!OPEN.startsWith(start)) {
      this.#state = this.#startsOpen ? 'thinking' : 'undecided'
    }
  }

  #readToClose(): void {
    const type = this.#state === 'thinking' ? 'thinking' : 'text'
    if (type === 'thinking' && this.#draft.parts.length === 0) this.#held = this.#held.trimStart()
    const at = this.#held.indexOf(CLOSE)
    const certain = this.#held.slice(0, at >= 0 ? at : this.#held.length - partialClose(this.#held))
    this.#release(type, type === 'thinking' ? certain.trimEnd().length : certain.length)
    if (at < 0) return
    if (type === 'text') {
      const before = this.#words('text')
      if (isMention(before)) {
        this.#state = 'text'
        return
      }
      const calls = this.#draft.parts.filter((part) => part.type !== 'text')
      this.#draft.parts = [{ type: 'thinking', text: before.trim() }, ...calls]
    }
    this.#held = this.#held.slice(this.#held.indexOf(CLOSE) + CLOSE.length)
    this.#draft.opaque.thinking_in ??= 'open_tag'
    this.#state = 'gap'
  }

  #words(type: 'text' | 'thinking'): string {
    return this.#draft.parts.map((part) => (part.type === type ? part.text : '')).join('')
  }

  #release(type: 'text' | 'thinking', length: number): void {
    this.#draft.write(type, this.#held.slice(0, length))
    this.#held = this.#held.slice(length)
  }
}

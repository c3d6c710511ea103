import type { Thinking } from '@shared/settings'
import type { Draft } from './draft'
import type { Entry } from './history'

const OPEN = '<think>'
const CLOSE = '</think>'

/** The length of the longest end of the text that the closing tag starts with. */
function partialClose(text: string): number {
  const start = text.lastIndexOf('<')
  return start >= 0 && CLOSE.startsWith(text.slice(start)) ? text.length - start : 0
}

/** Whether a closing tag between these texts is a word in an answer, not the end of thinking. */
function isMention(before: string, after: string): boolean {
  const isFenced = ['```', '~~~'].some((fence) => before.split(fence).length % 2 === 0)
  const isMidSentence =
    /[ \t`'"(]$/.test(before) || before.trimEnd().endsWith(':') || /^(\r?\n| )\p{Ll}/u.test(after)
  return before.includes(OPEN) || isFenced || isMidSentence
}

/** Whether a model's chat template writes the opening tag. Only `unknown` allows a guess. */
export type Template = 'opens' | 'plain' | 'unknown'

const UNTAGGED_START = { opens: 'thinking', plain: 'text', unknown: 'undecided' } as const

/** Judges by where this model's earlier replies had their thinking. */
export function templateOf(history: readonly Entry[], thinking?: Thinking): Template {
  const places = history
    .flatMap((entry) => (entry.role === 'assistant' && entry.opaque?.thinking_in) || [])
    // A reply without thinking says nothing about one that is asked to think.
    .filter((place) => place !== 'nowhere' || thinking === undefined)
  // With thinking off, a template that obeys closes the tag too.
  if (places.at(-1) === 'open_tag') return thinking === 'off' ? 'unknown' : 'opens'
  // One reply without the tag overrules a single guess, but not a habit.
  if (places.filter((place) => place === 'open_tag').length > 1) return 'unknown'
  if (places.length > 0) return 'plain'
  const turn = history.slice(history.findLastIndex((entry) => entry.role === 'user'))
  const isTheTopic = turn.some((entry) => entry.role !== 'assistant' && /<\/?think>/.test(entry.text))
  return isTheTopic ? 'plain' : 'unknown'
}

/**
 * Parts a reply's content into thinking and text. Some chat templates write <think> themselves, so that only
 * the closing tag arrives. The first such reply streams as text and is put right at that tag.
 */
export class ThinkTags {
  readonly #draft: Draft
  readonly #template: Template
  readonly #isOff: boolean
  #state: 'start' | 'thinking' | 'undecided' | 'gap' | 'text' = 'start'
  #held = ''
  #holdsSpace = false

  constructor(draft: Draft, template: Template, thinking?: Thinking) {
    this.#isOff = thinking === 'off'
    this.#draft = draft
    this.#template = template
  }

  /** The server sends thinking in a field of its own, so the content is all text. */
  disarm(field: string): void {
    this.#draft.opaque.thinking_in = field
    this.#holdsSpace = false
    if (this.#state === 'start') this.#state = 'gap'
    if (this.#state === 'undecided') this.#state = 'text'
  }

  push(content: string): void {
    this.#held += content
    // White space is held until words follow, and a model may write it without end. More of it decides nothing.
    const isSpace = content.trim() === ''
    if (isSpace && this.#holdsSpace) return
    this.#read()
    this.#holdsSpace = isSpace && content !== '' && this.#held !== ''
  }

  /** `complete` says that the model ended its reply itself. */
  finish(complete: boolean): void {
    if (this.#state === 'undecided' && this.#held.startsWith(CLOSE)) {
      this.#judgeClose()
      this.#read()
    }
    this.#release(this.#state === 'thinking' ? 'thinking' : 'text', this.#held.length)
    const { opaque } = this.#draft
    if (opaque.thinking_in) return
    if (this.#state === 'undecided' && complete && !this.#isOff) opaque.thinking_in = 'nowhere'
    if (this.#state !== 'thinking') return
    opaque.thinking_in = complete ? 'nowhere' : 'open_tag'
    if (!complete) return
    // No closing tag came, so this time the template had opened none.
    const answer = this.#words('thinking')
    const calls = this.#draft.parts.splice(0).filter(({ type }) => type !== 'thinking')
    this.#draft.write('text', answer)
    this.#draft.parts.push(...calls)
  }

  #read(): void {
    if (this.#state === 'start') this.#readStart()
    if (this.#state === 'thinking' || this.#state === 'undecided') this.#readToClose()
    if (this.#state === 'gap') {
      this.#held = this.#held.replace(/^[\r\n]+/, '')
      if (this.#held !== '') this.#state = 'text'
    }
    if (this.#state === 'text') this.#release('text', this.#held.length)
  }

  #readStart(): void {
    const start = this.#held.trimStart()
    if (start.startsWith(OPEN)) {
      this.#held = start.slice(OPEN.length)
      this.#draft.opaque.thinking_in = 'tags'
      this.#state = 'thinking'
    } else if (!OPEN.startsWith(start)) {
      this.#state = UNTAGGED_START[this.#template]
    }
  }

  #readToClose(): void {
    const type = this.#state === 'thinking' ? 'thinking' : 'text'
    if (type === 'thinking' && this.#draft.parts.length === 0) this.#held = this.#held.trimStart()
    const at = this.#held.indexOf(CLOSE)
    const certain = this.#held.slice(0, at >= 0 ? at : this.#held.length - partialClose(this.#held))
    this.#release(type, type === 'thinking' ? certain.trimEnd().length : certain.length)
    if (at < 0) return
    if (type === 'thinking') this.#close()
    else if (this.#held.trimEnd() !== CLOSE) this.#judgeClose()
  }

  /** The held text starts with a closing tag that nothing opened. */
  #judgeClose(): void {
    const before = this.#words('text')
    if (isMention(before, this.#held.slice(CLOSE.length))) {
      this.#state = 'text'
      return
    }
    const calls = this.#draft.parts.filter((part) => part.type !== 'text')
    this.#draft.parts = [{ type: 'thinking', text: before.trim() }, ...calls]
    this.#close()
  }

  #close(): void {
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

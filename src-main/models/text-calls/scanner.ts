import { CodeSpans } from './code-spans'
import { readFunctionForm } from './function-form'
import { readJsonForm } from './json-form'
import { endsWithin, FUNCTION, OPEN, skipSpace, TEXT } from './reading'
import type { Ending, Piece, Reading, Rules } from './reading'

const RESPONSE = '<tool_response'
const RESULT_TAGS = [RESPONSE, '<tool_result', '<tool_output', '<function_result']
const RESPONSE_BLOCK = /^<tool_response[^>]*>(.*?)<\/tool_response>/s
const FENCES = ['```json', '```']
const MAY_END_CALL = /tool_call>|<\/function>|tool_response/
const TAIL_CHARS = 64
const LONG_CALL_CHARS = 1000
/** How often each character of a long call may be read, however many closing tags its values hold. */
const REREADS = 32
/** Each may have been followed to the end of the text. Past so many, the model has run away, and markup is text. */
const MAX_BROKEN = 100

function readCall(text: string, ending: Ending, rules: Rules): Reading {
  const unless = (mayFollow: boolean): Reading =>
    mayFollow && ending === 'open' ? { type: 'undecided' } : TEXT
  if (text.startsWith(FUNCTION)) return readFunctionForm(text, ending, rules, false)

  let start = skipSpace(text, OPEN.length)
  if (endsWithin(text, start, FUNCTION, ...FENCES)) return unless(true)
  const isFunction = text.startsWith(FUNCTION, start)
  start = skipSpace(text, start + (FENCES.find((fence) => text.startsWith(fence, start))?.length ?? 0))
  const body = text.slice(start)
  if (!isFunction && !/^(\[\s*)?\{/.test(body)) return unless(/^\[?\s*$/.test(body))
  const reading = isFunction ? readFunctionForm(body, ending, rules, true) : readJsonForm(body, ending, rules)
  return reading.type === 'calls' ? { ...reading, length: start + reading.length } : reading
}

/** Parts a reply's text into words and calls, as it arrives. It holds back only what may yet be a call. */
export class CallScanner {
  /** The model has begun to make up a result. Nothing from there on is given out. */
  invented = false
  hasCalled = false
  /** The tool of the call that is being held back, once that is known. */
  drafting: string | undefined
  readonly #rules: Rules
  readonly #code = new CodeSpans()
  #held = ''
  #tail = ''
  #mayHaveEnded = false
  /** In characters that may be read again. */
  #credit = 0
  /** Calls that came to nothing, or that only the end of the reply settled. */
  #broken = 0
  /** The white space since the last call, until words follow. */
  #gap: string | undefined

  constructor(rules: Rules) {
    this.#rules = rules
  }

  /** While `drafting`, that call's markup so far. */
  get held(): string {
    return this.#held
  }

  push(delta: string): Piece[] {
    this.#held += delta
    this.#tail = this.#tail.slice(-TAIL_CHARS) + delta
    this.#mayHaveEnded ||= MAY_END_CALL.test(this.#tail)
    this.#credit += REREADS * delta.length
    // A long call is not read anew for each of its chunks.
    if (this.#held.length >= LONG_CALL_CHARS) {
      if (!this.#mayHaveEnded || this.#credit < this.#held.length) return []
      this.#credit -= this.#held.length
    }
    this.#mayHaveEnded = false
    return this.#scan('open')
  }

  end(ending: 'whole' | 'cut'): Piece[] {
    return [...this.#scan('open'), ...this.#scan(ending)]
  }

  #scan(ending: Ending): Piece[] {
    const pieces: Piece[] = []
    this.drafting = undefined
    while (this.#held !== '' && !this.invented) {
      const reading = this.#read(ending)
      if (reading.type === 'undecided') {
        this.drafting = reading.name
        break
      }
      if (reading.type === 'text') {
        const next = this.#held.indexOf('<', 1)
        pieces.push(this.#takeWords(next < 0 ? this.#held.length : next))
      } else if (this.#rules.isQuoted?.(this.#held.slice(0, reading.length))) {
        pieces.push(this.#takeWords(reading.length))
      } else {
        for (const piece of reading.pieces) pieces.push(piece)
        this.#held = this.#held.slice(reading.length)
        this.#code.endBlock()
        this.hasCalled = true
        this.#gap = ''
      }
    }
    return pieces.filter((piece) => piece !== '')
  }

  #read(ending: Ending): Reading {
    const text = this.#held
    const results = this.#resultTags()
    const tags = [OPEN, FUNCTION, ...results]
    const isPartial = endsWithin(text, 0, ...tags)
    if (!(isPartial || tags.some((tag) => text.startsWith(tag))) || this.#code.isInCode) return TEXT
    if (isPartial) return ending === 'open' ? { type: 'undecided' } : TEXT
    if (!results.some((tag) => text.startsWith(tag))) return this.#readCall(ending)
    // Where no call came first, the model may only be repeating a real result.
    const [, result] = RESPONSE_BLOCK.exec(text) ?? []
    if (!this.hasCalled && result !== undefined && this.#rules.isLatestResult?.(result)) return TEXT
    this.invented = this.hasCalled || result !== undefined || ending !== 'open'
    return { type: 'undecided' }
  }

  #readCall(ending: Ending): Reading {
    if (this.#broken >= MAX_BROKEN) return TEXT
    const reading = readCall(this.#held, ending, this.#rules)
    if (reading.type === 'text' || ending !== 'open') this.#broken++
    return reading
  }

  #resultTags(): string[] {
    if (!this.#rules.asked) return []
    if (this.hasCalled) return RESULT_TAGS
    return this.#code.isAtLineStart ? [RESPONSE] : []
  }

  #takeWords(length: number): string {
    const words = this.#held.slice(0, length)
    this.#held = this.#held.slice(words.length)
    this.#code.add(words)
    if (this.#gap === undefined) return words
    const all = this.#gap + words
    this.#gap = words.trim() === '' ? all : undefined
    return this.#gap === undefined ? all : ''
  }
}

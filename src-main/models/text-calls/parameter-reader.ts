import type { StringSink } from '@shared/argument-reader'
import type { TextReader } from '../call-previews'
import { endsWithin } from './reading'

const START = /<parameter=["']?([^<>"'\n]*)["']?>(?:\r?\n|(?=[^\r\n]))/
const END = /(?:\r?\n)?<\/parameter>/
const ENDS = ['</parameter>', '\n</parameter>', '\r\n</parameter>']
const MAX_TAG_CHARS = 200
const MAX_END_CHARS = 14

/** Gives out the values of Qwen's form as they arrive. It is only for show, so the first closing tag ends a value. */
export class ParameterReader implements TextReader {
  readonly #sink: StringSink
  #held = ''
  #key: string | undefined

  constructor(sink: StringSink) {
    this.#sink = sink
  }

  push(text: string): void {
    this.#held += text
    while (this.#key === undefined ? this.#readStart() : this.#readValue(this.#key));
  }

  #readStart(): boolean {
    const start = START.exec(this.#held)
    this.#held = this.#held.slice(start ? start.index + start[0].length : -MAX_TAG_CHARS)
    this.#key = start?.[1]?.trim()
    return start !== null
  }

  #readValue(key: string): boolean {
    const end = END.exec(this.#held)
    let length = end?.index ?? Math.max(0, this.#held.length - MAX_END_CHARS)
    while (!end && !endsWithin(this.#held, length, ...ENDS)) length++
    if (length > 0) this.#sink.write(key, 0, this.#held.slice(0, length))
    this.#held = this.#held.slice(length)
    if (!end) return false
    this.#sink.end()
    this.#key = undefined
    return true
  }
}

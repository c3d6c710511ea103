/** Takes the strings of a call's arguments, piece by piece. */
export interface StringSink {
  /** `group` is the same for the strings of one object. */
  write(key: string, group: number, text: string): void
  /** The string that was being written is whole. */
  end(): void
}

const MAX_KEY_CHARS = 100
const QUOTE_OR_ESCAPE = /["\\]/g
const ESCAPED: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' }
/** Stands for a list among the open objects. */
const LIST = -1

/**
 * Reads JSON as it arrives, each character once, and gives out the decoded strings of its objects. It judges nothing:
 * what is broken is read as far as it makes sense.
 */
export class ArgumentReader {
  readonly #sink: StringSink | undefined
  readonly #open: number[] = []
  #objects = 0
  #key = ''
  #isAfterColon = false
  #string: 'key' | 'value' | 'item' | undefined
  /** What has come of an escape, after its backslash. */
  #escape: string | undefined

  constructor(sink?: StringSink) {
    this.#sink = sink
  }

  /** An object has begun, and all that was opened is closed again. */
  get isClosed(): boolean {
    return this.#objects > 0 && this.#open.length === 0
  }

  push(json: string): void {
    for (let at = 0; at < json.length;) {
      if (this.#string === undefined) this.#readMark(json.charAt(at++))
      else if (this.#escape !== undefined) at += this.#readEscape(this.#escape, json.charAt(at))
      else at = this.#readString(json, at)
    }
  }

  #readMark(mark: string): void {
    if (mark === '{') this.#open.push(this.#objects++)
    else if (this.#open.length === 0) return
    else if (mark === '[') this.#open.push(LIST)
    else if (mark === '}' || mark === ']') this.#open.pop()
    else if (mark === '"') {
      this.#string = this.#open.at(-1) === LIST ? 'item' : this.#isAfterColon ? 'value' : 'key'
      if (this.#string === 'key') this.#key = ''
    } else if (mark !== ':' && mark !== ',') return
    this.#isAfterColon = mark === ':'
  }

  /** Gives the place after what it has read. */
  #readString(json: string, from: number): number {
    QUOTE_OR_ESCAPE.lastIndex = from
    const end = QUOTE_OR_ESCAPE.exec(json)?.index ?? json.length
    if (end > from) this.#take(json.slice(from, end))
    if (json[end] === '\\') this.#escape = ''
    else if (json[end] === '"') {
      if (this.#string === 'value') this.#sink?.end()
      this.#string = undefined
    }
    return end + 1
  }

  /** Gives how many characters it has used: none, where `char` breaks the escape off. */
  #readEscape(sofar: string, char: string): 0 | 1 {
    const escape = sofar + char
    this.#escape = /^u[\da-fA-F]{0,3}$/.test(escape) ? escape : undefined
    if (this.#escape !== undefined) return 1
    if (sofar === '') this.#take(ESCAPED[char] ?? ('"\\/'.includes(char) ? char : `\\${char}`))
    else if (/[\da-f]/i.test(char)) this.#take(String.fromCharCode(parseInt(escape.slice(1), 16)))
    else {
      this.#take(`\\${sofar}`)
      return 0
    }
    return 1
  }

  #take(text: string): void {
    if (this.#string === 'value') this.#sink?.write(this.#key, this.#open.at(-1) ?? 0, text)
    else if (this.#string === 'key') this.#key = (this.#key + text).slice(0, MAX_KEY_CHARS)
  }
}

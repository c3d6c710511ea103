import { isAbsolute } from 'node:path'
import { HIDDEN_KEY, hideKeys, looksSecret } from '../known-keys'
import { TerminalText } from '../shell/terminal-text'
import { cutLine, flatten } from '../workspace/lines'
import type { ServerEntry } from './entry'

const MAX_LINES = 500
const MAX_LINE_CHARS = 2000
const LAST_WORDS = { lines: 8, chars: 300 }
const SECRET_NAME = /key|token|secret|passw|auth|credential|cookie/i
const MIN_SECRET_CHARS = 4
/** A stack's frames would push the line that says what went wrong out of the last words. */
const NOISE = /^\s*(at\s|Node\.js v|[\s^~}]*$)/

/** What a server printed and what became of it, as clean text without the secrets of its settings. */
export class ServerLog {
  readonly #secrets: string[]
  #lines: string[] = []
  #stderr = new TerminalText({ eager: true })
  #lastWords: string[] = []

  constructor(entry: ServerEntry) {
    this.#secrets = secretsOf(entry)
  }

  get lines(): string[] {
    const { partial } = this.#stderr
    return [...this.#lines, ...(partial ? this.#linesOf(partial) : [])].slice(-MAX_LINES)
  }

  note(text: string): void {
    this.#add([cutLine(flatten(this.clean(text)), MAX_LINE_CHARS)])
  }

  stderr(chunk: string): void {
    const lines = this.#linesOf(this.#stderr.write(chunk)).slice(0, -1)
    this.#add(lines)
    const words = lines.filter((line) => !NOISE.test(line))
    this.#lastWords = [...this.#lastWords, ...words].slice(-LAST_WORDS.lines)
  }

  /** The end of what the process printed on stderr. The next process starts with none. */
  takeLastWords(): string {
    if (this.#stderr.partial) this.stderr('\n')
    this.#stderr = new TerminalText({ eager: true })
    return this.#lastWords
      .splice(0)
      .map((line) => cutLine(line, LAST_WORDS.chars))
      .join('\n')
  }

  /** For any text of the server's that is no tool result. */
  clean(text: string): string {
    const terminal = new TerminalText({ eager: true })
    return this.#hide(terminal.write(text) + terminal.partial)
  }

  #hide(text: string): string {
    return hideKeys(this.#secrets.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN_KEY), text))
  }

  #linesOf(text: string): string[] {
    return this.#hide(text)
      .split('\n')
      .slice(-MAX_LINES - 1)
      .map((line) => cutLine(line, MAX_LINE_CHARS))
  }

  #add(lines: string[]): void {
    this.#lines.push(...lines)
    if (this.#lines.length > 2 * MAX_LINES) this.#lines = this.#lines.slice(-MAX_LINES)
  }
}

/** Longest first, since one may hold another. */
function secretsOf({ launch, target }: ServerEntry): string[] {
  if (launch.type === 'broken') return []
  const isStdio = launch.type === 'stdio'
  const named = isStdio ? launch.env : { ...launch.headers, secret: launch.oauth.client_secret ?? '' }
  // The target is shown anyway, so only what a variable has filled in can be a secret.
  const filledIn = (isStdio ? launch.args : launch.url.split(/[/?&=@]/)).filter(
    (part) => !target.includes(part),
  )
  const isKeyLike = (value: string): boolean => looksSecret(value) && !isAbsolute(value)
  const values = Object.entries(named).flatMap(([name, value]) =>
    SECRET_NAME.test(name) || isKeyLike(value) ? [value] : [],
  )
  // A server may print a token without its "Bearer", a password without its address, or one line of a private key.
  const parts = [...values, ...filledIn].flatMap((value) => value.split(/[\s:@=]+/)).filter(isKeyLike)
  return [...values.map((value) => value.trim()), ...parts]
    .filter((secret) => secret.length >= MIN_SECRET_CHARS)
    .sort((a, b) => b.length - a.length)
}

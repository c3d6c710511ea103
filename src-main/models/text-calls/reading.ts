export const OPEN = '<tool_call>'
export const CLOSE = '</tool_call>'
export const FUNCTION = '<function='

export interface WrittenCall {
  name: string
  arguments: string
  cut_off?: true
}

/** A string is text. */
export type Piece = string | WrittenCall

export interface Rules {
  offered: ReadonlySet<string>
  /** The model was told to write its calls. So any name makes a call, and a result that it writes is invented. */
  asked: boolean
  /** Whether this markup is only a copy of something that a tool returned. */
  isQuoted?(markup: string): boolean
  /** Whether this is one of the results that the model has just been given. A failure is no answer, so it does not count. */
  isLatestResult?(text: string): boolean
}

/** `cut` is an end that the model did not choose. */
export type Ending = 'open' | 'whole' | 'cut'

/**
 * What the markup at the start of a text is. Only `undecided` may change as the text grows, which makes the outcome
 * the same for any chunking. Its `name` is set once a call is sure to come.
 */
export type Reading =
  { type: 'undecided'; name?: string } | { type: 'text' } | { type: 'calls'; pieces: Piece[]; length: number }

export const TEXT: Reading = { type: 'text' }

export function isCallable(name: string, { offered, asked }: Rules): boolean {
  return offered.has(name) || (asked && name !== '')
}

export function skipSpace(text: string, from: number): number {
  let at = from
  while (/\s/.test(text.charAt(at))) at++
  return at
}

/** Whether the text from here on is the start of one of the tags, and ends before that does. */
export function endsWithin(text: string, at: number, ...tags: string[]): boolean {
  return tags.some((tag) => text.length - at < tag.length && tag.startsWith(text.slice(at)))
}

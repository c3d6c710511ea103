import { isDeepStrictEqual } from 'node:util'
import type { StreamEvent } from '@shared/events'
import type { MessageBody, Reply, ReplyPart, ToolCall } from '@shared/messages'
import type { CallPreviews } from '../call-previews'
import { sinceLastReply } from '../history'
import { parseObject } from '../json'
import type { ModelRequest, StreamOptions } from '../model'
import { ParameterReader } from './parameter-reader'
import { FUNCTION, OPEN } from './reading'
import type { Piece, Rules, WrittenCall } from './reading'
import { CallScanner } from './scanner'

/** Without the line numbers of a read, and the spacing that a copy may change. */
const essence = (text: string): string => text.replace(/^\d+\t|\s/gm, '')

function isQuoted(markup: string, history: readonly MessageBody[]): boolean {
  const copy = essence(markup)
  return history.some(
    (body) =>
      body.role === 'tool' &&
      [OPEN, FUNCTION].some((tag) => body.text.includes(tag)) &&
      essence(body.text).includes(copy),
  )
}

/** Undefined for a request that offers no tools. */
export function rulesFor(
  { tools, alsoCallable = [], history }: ModelRequest,
  asked: boolean,
): Rules | undefined {
  if (tools.length === 0) return undefined
  const offered = new Set([...tools.map(({ name }) => name), ...alsoCallable])
  const latest = sinceLastReply(history)
  return {
    offered,
    asked,
    isQuoted: (markup) => isQuoted(markup, history),
    isLatestResult: (text) =>
      latest.some(
        (body) => body.role === 'tool' && body.outcome === 'ok' && essence(body.text) === essence(text),
      ),
  }
}

const endingOf = (stop: Reply['stop']): 'whole' | 'cut' => (stop === 'end' ? 'whole' : 'cut')

/** Stands between a streaming reply and its listener, and announces a written call in place of its markup. */
export class CallFilter implements StreamOptions {
  /** Also aborted once the model invents a result. */
  readonly signal: AbortSignal
  readonly #listener: StreamOptions
  readonly #scanner: CallScanner | undefined
  readonly #cut = new AbortController()
  readonly #previews: CallPreviews
  /** Takes the markup of the call that has been announced, and is still being written. */
  #feed: ((markup: string) => void) | undefined

  constructor(listener: StreamOptions, rules: Rules | undefined, previews: CallPreviews) {
    this.#previews = previews
    this.#listener = listener
    this.#scanner = rules && new CallScanner(rules)
    this.signal = rules?.asked ? AbortSignal.any([listener.signal, this.#cut.signal]) : listener.signal
  }

  get hasCutOff(): boolean {
    return this.#cut.signal.aborted
  }

  /** The model made up a result, and made no call that could give a real one. */
  get hasOnlyInvented(): boolean {
    return this.#scanner?.invented === true && !this.#scanner.hasCalled
  }

  onEvent(event: StreamEvent): void {
    if (event.type !== 'text' || !this.#scanner) return this.#listener.onEvent(event)
    this.#feed?.(event.delta)
    this.#show(this.#scanner.push(event.delta))
    if (this.#scanner.drafting !== undefined) this.#announce(this.#scanner.drafting, this.#scanner.held)
    if (this.#scanner.invented) this.#cut.abort()
  }

  end(stop: Reply['stop']): void {
    this.#show(this.#scanner?.end(endingOf(stop)) ?? [])
  }

  #show(pieces: Piece[]): void {
    for (const piece of pieces) {
      if (typeof piece === 'string') this.#listener.onEvent({ type: 'text', delta: piece })
      else this.#announce(piece.name, piece.arguments)
      this.#feed = undefined
    }
  }

  #announce(name: string, sofar: string): void {
    if (this.#feed) return
    const hasTags = /^[^{]*<parameter=/.test(sofar)
    const feed = this.#previews.begin(name, hasTags ? (sink) => new ParameterReader(sink) : undefined)
    this.#feed = (markup) => feed(name, markup)
    this.#feed(sofar)
  }
}

/** Qwen's form has only strings, where the server's reading of the same call has numbers and lists. */
function isSameCall(native: ToolCall, written: WrittenCall): boolean {
  const [ours, theirs] = [parseObject(written.arguments), parseObject(native.arguments)]
  if (native.name !== written.name) return false
  if (!ours || !theirs) return native.arguments === written.arguments
  const isSame = (text: unknown, value: unknown): boolean =>
    isDeepStrictEqual(text, value) ||
    (typeof text === 'string' &&
      ((typeof value === 'string' && text.trim() === value.trim()) ||
        isDeepStrictEqual(parseObject(`{"value":${text}}`), { value })))
  return Object.keys({ ...ours, ...theirs }).every((key) => isSame(ours[key], theirs[key]))
}

/**
 * A finished reply's parts, with each call in its text as a call. The stream cannot settle this, since what streamed
 * as text may turn out to be thinking.
 */
export function withWrittenCalls(
  parts: ReplyPart[],
  stop: Reply['stop'],
  rules: Rules,
  newId: () => string,
): ReplyPart[] {
  const scanner = new CallScanner(rules)
  const native = parts.filter((part) => part.type === 'tool_call')
  const lastText = parts.findLast((part) => part.type === 'text')
  let found = false

  const read = parts.flatMap((part): ReplyPart[] => {
    if (part.type !== 'text') return [part]
    const own: ReplyPart[] = []
    for (const piece of [
      ...scanner.push(part.text),
      ...(part === lastText ? scanner.end(endingOf(stop)) : []),
    ]) {
      const last = own.at(-1)
      if (typeof piece !== 'string') {
        found = true
        const runs = (stop === 'end' || stop === 'length') && !native.some((call) => isSameCall(call, piece))
        if (runs) own.push({ type: 'tool_call', id: newId(), ...piece })
      } else if (last?.type === 'text') {
        last.text += piece
      } else {
        // What a server attached to the text belongs to one part only.
        own.push(
          own.some(({ type }) => type === 'text') ? { type: 'text', text: piece } : { ...part, text: piece },
        )
      }
    }
    return own
  })
  return found ? read : parts
}

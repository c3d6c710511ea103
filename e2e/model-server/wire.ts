import { createHash, randomBytes } from 'node:crypto'
import type { z } from 'zod'
import type { Conversation, ScriptedCall, Step, Traits } from './types'

/** What a format knows while it handles one request. */
export interface Exchange {
  traits: Traits
  body: Record<string, unknown>
  /** A signature that only this format, model and signing key give for the text. */
  sign(text: string): string
}

/** What to send, or what to wait for. */
export type Chunk = string | Promise<unknown>

/** A reply as chunks. The server waits, and breaks the stream, between these groups. */
export interface Chunks {
  words: Chunk[]
  calls: Chunk[]
  end: string[]
}

export interface Usage {
  input: number
  output: number
}

export interface WireFormat {
  contentType: string
  read(exchange: Exchange): Conversation
  /** Throws a Refusal where the real service would. */
  check(exchange: Exchange, conversation: Conversation): void
  write(exchange: Exchange, step: Step, usage: Usage): Chunks
  errorBody(status: number, message: string): object
  overflow(tokens: number, limit: number): string
  overloaded: string
}

export class Refusal extends Error {
  readonly status: number

  constructor(message: string, status = 400) {
    super(message)
    this.status = status
  }
}

export function demand(condition: unknown, message: string, status = 400): asserts condition {
  if (!condition) throw new Refusal(message, status)
}

// A format reads, checks and answers a request, and each of these needs its shape.
const lastShaped = new WeakMap<z.ZodType, { body: unknown; data: unknown }>()

export function shape<Schema extends z.ZodType>(schema: Schema, body: unknown): z.output<Schema> {
  const last = lastShaped.get(schema)
  if (last && last.body === body) return last.data as z.output<Schema>
  const parsed = schema.safeParse(body)
  if (parsed.success) {
    lastShaped.set(schema, { body, data: parsed.data })
    return parsed.data
  }
  throw new Refusal(
    parsed.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; '),
  )
}

export function signature(...facts: string[]): string {
  return createHash('sha256').update(facts.join('\n')).digest('base64')
}

export function newId(prefix: string): string {
  return `${prefix}_${randomBytes(8).toString('hex')}`
}

let longTextChars = 20_000

/** Writes even a long reply in a tokenizer's pieces, which would make a test slow. */
export function inSmallPieces(write: () => Chunks): Chunks {
  const usual = longTextChars
  longTextChars = Infinity
  try {
    return write()
  } finally {
    longTextChars = usual
  }
}

/** Small pieces, so that words and tags are split as a tokenizer splits them. */
export function pieces(text = ''): string[] {
  return text.match(text.length > longTextChars ? /.{1,200}/gsu : /.{1,5}/gsu) ?? []
}

export function argumentsText(call: ScriptedCall): string {
  return typeof call.arguments === 'string' ? call.arguments : JSON.stringify(call.arguments)
}

/** A call's arguments in small pieces, each as `wrap` makes it, with the call's pause among them. */
export function argumentChunks(call: ScriptedCall, wrap: (piece: string) => string): Chunk[] {
  const text = argumentsText(call)
  if (!call.pause) return pieces(text).map(wrap)
  const { after, until } = call.pause
  if (!text.includes(after)) throw new Error(`The arguments do not hold ${after}, so they cannot pause there`)
  const end = text.indexOf(after) + after.length
  return [...pieces(text.slice(0, end)).map(wrap), until, ...pieces(text.slice(end)).map(wrap)]
}

export function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return text
  }
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function namedEvent(type: string, fields: object = {}): string {
  return `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`
}

export function openAiError(status: number, message: string): object {
  return { error: { message, type: status >= 500 ? 'server_error' : 'invalid_request_error', code: null } }
}

export function fromDataUrl(url: string): string {
  const data = /^data:image\/\w+;base64,(.*)$/s.exec(url)?.[1]
  demand(data, 'Invalid image URL: expected a base64 data URL.')
  return data
}

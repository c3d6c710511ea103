import { z } from 'zod'
import type { PlainResponse } from '../network/plain'
import { configuredUrl } from './endpoint'
import { parseObject } from './json'
import type { Connection } from './model'

const MAX_CHARS = 600
// Shorter values are placeholders or plain words, and hiding them would garble the server's message.
const MIN_KEY_CHARS = 4
const MIN_VALUE_CHARS = 8
// What follows these words is the model's own output, which can say anything.
const QUOTES_MODEL = /(error parsing tool call|failed to parse (?:input|tool call)).*/i

/** What a server said was wrong, free of secrets. */
export class ServerFault extends Error {
  override readonly name = 'ServerFault'
  /** Undefined for an error inside a stream that names no status. */
  readonly status: number | undefined
  /** The server's own type and code, such as `overloaded_error`. */
  readonly label: string
  readonly retryAfterMs: number | undefined
  /** llama.cpp gives it beside the message of an overflow. */
  readonly contextSize: number | undefined

  constructor(
    message: string,
    facts: { status?: number; label?: string; retryAfterMs?: number; contextSize?: number },
  ) {
    super(message)
    this.status = facts.status
    this.label = facts.label ?? ''
    this.retryAfterMs = facts.retryAfterMs
    this.contextSize = facts.contextSize
  }

  /** The part of the message by which to judge what went wrong. */
  get ownWords(): string {
    return this.message.replace(QUOTES_MODEL, '$1')
  }
}

export function withoutSecrets(text: string, { apiKey = '', config }: Connection): string {
  const { password, searchParams } = configuredUrl(config)
  const headerValues = Object.values(config.headers ?? {}).map((value) =>
    value.replace(/^(Bearer|Basic) /i, ''),
  )
  const keys = [apiKey.trim(), password].filter(({ length }) => length >= MIN_KEY_CHARS)
  const values = [...searchParams.values(), ...headerValues].filter(({ length }) => length >= MIN_VALUE_CHARS)
  return [...keys, ...values].reduce((clean, secret) => clean.replaceAll(secret, '[hidden]'), text)
}

const optionalText = z.string().optional().catch(undefined)
const Details = z.object({
  message: optionalText,
  type: optionalText,
  code: z.union([z.string(), z.number()]).optional().catch(undefined),
  n_ctx: z.number().optional().catch(undefined),
  // OpenRouter passes on the words of the provider behind it here.
  metadata: z.object({ raw: optionalText }).optional().catch(undefined),
})
const Envelope = z.object({ error: z.union([z.string(), Details]) })

function detailsOf(body: unknown): z.infer<typeof Details> {
  const parsed = typeof body === 'string' ? (parseObject(body) ?? body) : body
  const inner = Envelope.safeParse(parsed).data?.error ?? parsed
  return typeof inner === 'string' ? { message: inner } : (Details.safeParse(inner).data ?? {})
}

export function retryAfterMs(headers: PlainResponse['headers'], now = Date.now()): number | undefined {
  const exact = Number.parseFloat(headers.get('retry-after-ms') ?? '')
  const value = headers.get('retry-after') ?? ''
  const wait = exact >= 0 ? exact : /^[\d.]+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - now
  return Number.isNaN(wait) ? undefined : Math.max(0, Math.ceil(wait))
}

/** Reads an error in any of the shapes that servers give it, from a response or from inside a stream. */
export function faultOf(body: unknown, connection: Connection, response?: PlainResponse): ServerFault {
  const { message, type, code, metadata, n_ctx } = detailsOf(body)
  const words = [message || (typeof body === 'string' ? body : JSON.stringify(body)), metadata?.raw].join(' ')
  const readable = /^\s*<(!doctype|html)/i.test(words) ? 'a web page' : withoutSecrets(words, connection)
  const named = typeof code === 'number' && code >= 400 && code < 600 ? code : undefined
  return new ServerFault(readable.replace(/\s+/g, ' ').trim().slice(0, MAX_CHARS), {
    status: response?.ok === false ? response.status : (named ?? response?.status),
    label: withoutSecrets([type, code].join(' '), connection),
    retryAfterMs: response && retryAfterMs(response.headers),
    contextSize: n_ctx,
  })
}

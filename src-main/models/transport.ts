import { unescape } from 'node:querystring'
import { LoomError } from '../errors'
import type { PlainRequest, PlainResponse } from '../network/plain'
import { keyAdvice, setting } from './advice'
import { baseUrl, configuredUrl } from './endpoint'
import { faultOf } from './fault'
import { mendSurrogates } from './json'
import type { Connection } from './model'
import { connectionError } from './model-error'
import type { Sending } from './provider'

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/
const HEADER_VALUE = /^[\t -~]*$/

/** All of a request's headers. None comes from an SDK, since those also read the environment. */
function headersFor(connection: Connection, { purpose, closes }: Sending): Record<string, string> {
  const { config } = connection
  const headers: Record<string, string> = { 'content-type': 'application/json', 'user-agent': 'Loom' }
  const { username, password } = configuredUrl(config)
  if (username || password) {
    const login = Buffer.from(unescape(`${username}:${password}`))
    headers.authorization = `Basic ${login.toString('base64')}`
  }
  if (config.provider === 'anthropic') headers['anthropic-version'] = '2023-06-01'

  const key = connection.apiKey?.trim()
  if (key && !HEADER_VALUE.test(key)) {
    throw new LoomError('auth', `The API key holds a character that no key has. ${keyAdvice(connection)}`)
  }
  if (key && config.provider === 'anthropic') headers['x-api-key'] = key
  else if (key) headers.authorization = `Bearer ${key}`

  for (const [name, value] of Object.entries(config.headers ?? {})) {
    if (!HEADER_NAME.test(name) || !HEADER_VALUE.test(value.trim())) {
      const where = setting(connection, 'headers')
      throw new LoomError(
        'bad_request',
        `"${name}" in ${where} is not a valid header. Use one line of plain ASCII.`,
      )
    }
    headers[name.toLowerCase()] = value.trim()
  }
  if (purpose) headers['x-loom-purpose'] = purpose
  if (closes) headers.connection = 'close'
  return headers
}

async function exchange(
  connection: Connection,
  url: URL,
  body: string | undefined,
  sending: Sending,
): Promise<PlainResponse> {
  for (const [name, value] of configuredUrl(connection.config).searchParams) url.searchParams.set(name, value)
  const init: PlainRequest = {
    method: body === undefined ? 'GET' : 'POST',
    headers: headersFor(connection, sending),
    body: body && mendSurrogates(body),
    signal: sending.signal,
    // A redirect would carry the key to an address that the user did not choose.
    redirect: 'manual',
  }
  const response = await connection.fetch(url.href, init).catch((error: unknown) => {
    throw connectionError(error, connection)
  })
  if (response.ok && !response.headers.get('content-type')?.includes('text/html')) return response
  const text = await response.text()
  const moved = response.headers.get('location')
  throw faultOf(moved ? `moved to ${moved}` : text, connection, response)
}

/** Requests a path of the model's server, with POST if there is a body. Any answer but success throws. */
export function request(
  connection: Connection,
  path: string,
  sending: Sending,
  body?: object,
): Promise<PlainResponse> {
  return exchange(
    connection,
    new URL(baseUrl(connection.config) + path),
    body && JSON.stringify(body),
    sending,
  )
}

export interface SdkOptions {
  apiKey: string
  baseURL: string
  fetch: typeof fetch
  maxRetries: 0
  logLevel: 'off'
}

/**
 * Lets an SDK make a streaming request. Loom's transport sets the headers and the signal, so the SDK never
 * holds the key and its timeout has nothing to abort. The answer, or the error, goes past the SDK.
 */
export async function throughSdk(
  connection: Connection,
  sending: Sending,
  call: (options: SdkOptions) => Promise<Response>,
): Promise<PlainResponse> {
  let exchanged: Promise<PlainResponse> | undefined
  const send: typeof fetch = async (input, init) => {
    const url = new URL(input instanceof Request ? input.url : input)
    exchanged = exchange(connection, url, typeof init?.body === 'string' ? init.body : undefined, sending)
    await Promise.allSettled([exchanged])
    return new Response()
  }
  const baseURL = baseUrl(connection.config)
  await call({ apiKey: 'unused', baseURL, fetch: send, maxRetries: 0, logLevel: 'off' })
  if (!exchanged) throw new LoomError('internal', 'The SDK made no request.')
  return exchanged
}

import { Agent, type ClientRequest, type IncomingMessage, request } from 'node:http'
import { pipeline, type Readable } from 'node:stream'
import type { SecureContext } from 'node:tls'
import type { BodyReader, PlainRequest, PlainResponse } from './plain'

const CONNECT_MS = 10_000
/** Probes keep routers from forgetting a silent connection, and end one that is dead. */
const PROBE_MS = 60_000
/** An idle connection is dropped before servers commonly do, so that no request meets one that is closing. */
const REUSE = { keepAlive: true, keepAliveMsecs: PROBE_MS, timeout: 4000 }
/** Node's words for it are "socket hang up" and "aborted", which reads as if Loom or the user had stopped. */
const HUNG_UP = 'the server closed the connection'

/** Requests that need no proxy, by Node's own client. `fetch` takes ten times its work a request, and loads slowly. */
export class Direct {
  readonly #trust: () => Promise<SecureContext | undefined>
  readonly #plain = new Agent(REUSE)
  #secure: Promise<Agent> | undefined
  #closed = false

  constructor(trust: () => Promise<SecureContext | undefined>) {
    this.#trust = trust
  }

  async send(url: URL, { method, headers, body, signal }: PlainRequest): Promise<PlainResponse> {
    const isSecure = url.protocol === 'https:'
    const agent = isSecure ? await (this.#secure ??= this.#secureAgent()) : this.#plain
    if (this.#closed) throw new Error('Loom is closing')
    signal?.throwIfAborted()
    const all = { accept: '*/*', 'accept-encoding': 'gzip', ...headers }
    const sent = request(url, { method, headers: all, agent })
    // Node 20's agent sets neither on a new TLS connection.
    sent.setSocketKeepAlive(true, PROBE_MS)
    sent.setNoDelay(true)
    let message: IncomingMessage | undefined
    const abort = (): unknown => (message ?? sent).destroy(signal?.reason as Error)
    signal?.addEventListener('abort', abort)
    sent.once('close', () => signal?.removeEventListener('abort', abort))
    limitConnecting(sent, isSecure ? 'secureConnect' : 'connect')
    message = await new Promise<IncomingMessage>((resolve, reject) => {
      // After an answer that switches protocols, it closes with no error.
      sent.once('close', () => message ?? reject(new Error(HUNG_UP)))
      sent.on('response', resolve).on('error', reject).end(body)
    }).catch(inPlainWords)
    return responseOf(message, await unpacked(message))
  }

  async close(): Promise<void> {
    this.#closed = true
    for (const agent of [this.#plain, await this.#secure]) agent?.destroy()
  }

  async #secureAgent(): Promise<Agent> {
    const [https, secureContext] = await Promise.all([import('node:https'), this.#trust()])
    return new https.Agent({ ...REUSE, secureContext })
  }
}

/** Nothing else has a limit: a local model can be silent for many minutes while it reads a long prompt. */
function limitConnecting(sent: ClientRequest, connected: string): void {
  if (sent.reusedSocket) return
  const late = (): Error =>
    Object.assign(new Error(`no connection within ${CONNECT_MS / 1000} s`), {
      code: 'CONNECT_TIMEOUT',
    })
  const timer = setTimeout(() => sent.destroy(late()), CONNECT_MS)
  const stop = (): void => clearTimeout(timer)
  sent.once('socket', (socket) => socket.once(connected, stop)).once('close', stop)
}

function inPlainWords(error: unknown): never {
  if (error instanceof Error && /^(aborted|socket hang up)$/.test(error.message)) error.message = HUNG_UP
  throw error
}

/** Only gzip is asked for, but the user's own headers may ask for more. */
async function unpacked(message: IncomingMessage): Promise<Readable> {
  const coding = message.headers['content-encoding']?.toLowerCase() ?? ''
  if (!['gzip', 'x-gzip', 'deflate', 'br'].includes(coding)) return message
  const { constants, createBrotliDecompress, createUnzip } = await import('node:zlib')
  // As in browsers, a body may be empty or lack its trailer. Its reader knows whether it is whole.
  const unpack =
    coding === 'br'
      ? createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })
      : createUnzip({ finishFlush: constants.Z_SYNC_FLUSH })
  // Whoever reads the last stream gets the error.
  return pipeline(message, unpack, () => undefined)
}

function responseOf({ statusCode: status = 0, headers }: IncomingMessage, body: Readable): PlainResponse {
  const chunks = body[Symbol.asyncIterator]() as NodeJS.AsyncIterator<Uint8Array>
  const read: BodyReader['read'] = () => chunks.next().catch(inPlainWords)
  async function text(): Promise<string> {
    const all: Uint8Array[] = []
    for (let next = await read(); !next.done; next = await read()) all.push(next.value)
    return new TextDecoder().decode(Buffer.concat(all))
  }
  return {
    ok: status >= 200 && status < 300,
    status,
    headers: { get: (name) => headers[name]?.toString() ?? null },
    body: { getReader: () => ({ read, cancel: async () => void body.destroy() }) },
    text,
    json: async () => JSON.parse(await text()) as unknown,
  }
}

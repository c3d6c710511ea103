import { Agent, type ClientRequest, type IncomingMessage, request } from 'node:http'
import { pipeline, type Readable } from 'node:stream'
import type { SecureContext } from 'node:tls'
import type { PlainRequest, PlainResponse } from './plain'

const CONNECT_MS = 10_000
/** An idle connection is dropped before servers commonly do, so that no request meets one that is closing. */
const REUSE = { keepAlive: true, keepAliveMsecs: 60_000, timeout: 4000 }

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
    let message: IncomingMessage | undefined
    const abort = (): unknown => (message ?? sent).destroy(signal?.reason as Error)
    signal?.addEventListener('abort', abort)
    sent.once('close', () => signal?.removeEventListener('abort', abort))
    limitConnecting(sent, isSecure ? 'secureConnect' : 'connect')
    message = await new Promise<IncomingMessage>((resolve, reject) =>
      sent.on('response', resolve).on('error', reject).end(body),
    )
    return responseOf(
      message,
      message.headers['content-encoding'] === 'gzip' ? await unzipped(message) : message,
    )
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
  const late = Object.assign(new Error(`no connection within ${CONNECT_MS / 1000} s`), {
    code: 'CONNECT_TIMEOUT',
  })
  const timer = setTimeout(() => sent.destroy(late), CONNECT_MS)
  const stop = (): void => clearTimeout(timer)
  sent.once('socket', (socket) => socket.once(connected, stop)).once('close', stop)
}

async function unzipped(message: IncomingMessage): Promise<Readable> {
  const { createGunzip } = await import('node:zlib')
  // Whoever reads the last stream gets the error.
  return pipeline(message, createGunzip(), () => undefined)
}

function responseOf({ statusCode: status = 0, headers }: IncomingMessage, body: Readable): PlainResponse {
  const chunks = body[Symbol.asyncIterator]() as NodeJS.AsyncIterator<Uint8Array>
  async function text(): Promise<string> {
    const all: Uint8Array[] = []
    for await (const chunk of chunks) all.push(chunk)
    return new TextDecoder().decode(Buffer.concat(all))
  }
  return {
    ok: status >= 200 && status < 300,
    status,
    headers: { get: (name) => headers[name]?.toString() ?? null },
    body: { getReader: () => ({ read: () => chunks.next(), cancel: async () => void body.destroy() }) },
    text,
    json: async () => JSON.parse(await text()) as unknown,
  }
}

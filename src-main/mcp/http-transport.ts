import {
  isJSONRPCRequest,
  type JSONRPCMessage,
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
  type Transport,
  type TransportSendOptions,
} from '@modelcontextprotocol/client'
import { within } from '../time-limit'
import { fetchFor, type Remote } from './http-fetch'
import { NO_ANSWER, Trouble, troubleIn } from './trouble'

const FAREWELL_MS = 500
const STREAM_BROKE = { code: NO_ANSWER, message: 'The connection broke.' }

/** The SDK's own leaves a call whose stream broke to its time limit, and the stream of a cancelled call open. */
export class HttpTransport extends StreamableHTTPClientTransport {
  readonly #unanswered = new Map<unknown, AbortController>()
  #closed: Promise<void> | undefined

  constructor(remote: Remote, onEnd: (trouble: Trouble) => void) {
    super(new URL(remote.launch.url), { fetch: fetchFor(remote, onEnd) })
    // The client calls this one before its own.
    this.onmessage = (message) => {
      if (!('method' in message)) this.#unanswered.delete(message.id)
    }
  }

  override async send(message: JSONRPCMessage, options: TransportSendOptions = {}): Promise<void> {
    if ('method' in message && message.method === 'notifications/cancelled') {
      this.#unanswered.get(message.params?.requestId)?.abort()
    }
    if (!isJSONRPCRequest(message) || message.method !== 'tools/call') return super.send(message, options)
    const { id } = message
    const cancelled = new AbortController()
    const requestSignal = options.requestSignal ?? cancelled.signal
    requestSignal.addEventListener('abort', () => this.#unanswered.delete(id))
    this.#unanswered.set(id, cancelled)
    const onRequestStreamEnd = (): void => {
      if (this.#unanswered.has(id)) this.onmessage?.({ jsonrpc: '2.0', id, error: STREAM_BROKE })
    }
    await super.send(message, { ...options, requestSignal, onRequestStreamEnd }).catch((error: unknown) => {
      this.#unanswered.delete(id)
      throw error
    })
  }

  /** A farewell that fails is in the log. */
  override close(): Promise<void> {
    this.#closed ??= within(FAREWELL_MS, Promise.allSettled([this.terminateSession()])).then(() =>
      super.close(),
    )
    return this.#closed
  }
}

/** The protocol's transport until March 2025, on which all answers come in one stream. */
export function sseTransport(remote: Remote, onEnd: (trouble: Trouble) => void): Transport {
  const fetch = fetchFor(remote, onEnd)
  let isOpen = false
  const transport = new SSEClientTransport(new URL(remote.launch.url), {
    fetch,
    eventSourceInit: {
      // The stream would keep only the words of a failure, and try again for good.
      async fetch(url, init) {
        try {
          const response = await fetch(url, init)
          isOpen = response.ok && Boolean(response.headers.get('content-type')?.includes('text/event-stream'))
          return response
        } catch (error) {
          const trouble = troubleIn(error)
          if (trouble) onEnd(trouble)
          throw error
        }
      },
    },
  })
  // It would reconnect by itself, into a session that has had no handshake.
  transport.onerror = (error) => {
    if (isOpen && error instanceof SseError)
      onEnd(new Trouble('It has closed its stream.', { state: 'idle' }))
  }
  return transport
}

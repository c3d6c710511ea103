import {
  Client,
  type JSONRPCResponse,
  LOG_LEVEL_META_KEY,
  type Progress,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  type Transport,
} from '@modelcontextprotocol/client'
import { messageOf } from '../errors'
import { inMs } from '../time-limit'
import { VERSION } from '../version'
import { cutLine, flatten } from '../workspace/lines'
import type { CallOptions, CallToolResult, RemoteTool } from './connection'
import { listTools } from './list-tools'
import { mendResult } from './mend-result'
import type { ServerLog } from './server-log'
import { CallFault, NO_ANSWER, Trouble, troubleIn } from './trouble'

const PING_MS = 2000
/** For a server to say whether it speaks the new protocol. */
const PROBE_MS = 10_000

export interface LinkParts {
  log: ServerLog
  timeoutSeconds: number
  /** Makes the transport, which says when it has ended by itself. */
  transport(onEnd: (trouble: Trouble) => void): Transport
  /** Whether to ask for the protocol of 2026, which has no `initialize`. */
  isModern: boolean
  onEnd(link: Link, trouble: Trouble): void
  onToolsChanged(): void
  /** For a failure to end it, which nobody would see in its own log. */
  onFault(error: unknown): void
}

class MendingClient extends Client {
  protected override _onresponse(response: JSONRPCResponse): void {
    super._onresponse('result' in response ? { ...response, result: mendResult(response.result) } : response)
  }
}

/** One process or HTTP session of a server, from its handshake to its end. */
export class Link {
  readonly #parts: LinkParts
  readonly #client: Client
  readonly #transport: Transport
  readonly #calls = new Set<Promise<unknown>>()
  #ended: Trouble | undefined
  /** Its subscription has ended, so a change of its tools may have gone unheard. */
  #hasLapsed = false

  constructor(parts: LinkParts) {
    const { log, isModern, onToolsChanged } = parts
    this.#parts = parts
    this.#transport = parts.transport(({ message, state }) => {
      if (this.#ended) return
      // Calls that are under way have been sent, whatever became of the request that met it.
      this.#ended = new Trouble(message, { state })
      parts.onEnd(this, this.#ended)
      void this.close()
    })
    // No capabilities: roots would override the folders that the user gave a server, and sampling spends their money.
    this.#client = new MendingClient(
      { name: 'loom', title: 'Loom', version: VERSION },
      {
        versionNegotiation: { mode: isModern ? 'auto' : 'legacy', probe: { timeoutMs: PROBE_MS } },
        logger: { warn: (text) => log.note(messageOf(text)) },
      },
    )
    this.#client.onerror = (error) => this.#ended ?? troubleIn(error) ?? log.note(messageOf(error))
    this.#client.setNotificationHandler('notifications/tools/list_changed', onToolsChanged)
    this.#client.setNotificationHandler('notifications/message', ({ params: { level, data } }) =>
      log.note(`${level}: ${typeof data === 'string' ? data : JSON.stringify(data)}`),
    )
  }

  get instructions(): string | undefined {
    return this.#client.getInstructions()
  }

  get isBusy(): boolean {
    return this.#calls.size > 0
  }

  async open(): Promise<void> {
    await this.#explained(this.#client.connect(this.#transport, this.#limit))
    const { name, version } = this.#client.getServerVersion() ?? { name: 'a server', version: '' }
    this.#parts.log.note(
      `Connected to ${name} ${version}, with protocol ${this.#client.getNegotiatedProtocolVersion()}.`,
    )
    await this.#subscribe()
  }

  async listTools(): Promise<RemoteTool[]> {
    const listing = listTools(this.#client, this.#parts.log, this.#limit)
    // Some servers have tools without saying so, and one that has none may refuse the question.
    return this.#explained(listing).catch((error: unknown) => {
      if (error instanceof ProtocolError && !this.#client.getServerCapabilities()?.tools) return []
      throw error
    })
  }

  /** Rejects with a Trouble or a CallFault. */
  async call(tool: RemoteTool, args: Record<string, unknown>, options: CallOptions): Promise<CallToolResult> {
    if (this.#hasLapsed) void this.#subscribe().then(this.#parts.onToolsChanged)
    const call = this.#client.callTool(
      {
        name: tool.name,
        arguments: args,
        ...(this.#isModern && { _meta: { [LOG_LEVEL_META_KEY]: 'info' } }),
      },
      {
        toolDefinition: tool,
        signal: options.signal,
        timeout: inMs(options.timeoutSeconds),
        resetTimeoutOnProgress: true,
        onprogress: (progress) => options.onProgress(this.#lineOf(progress)),
      },
    )
    this.#calls.add(call)
    try {
      return await call
    } catch (error) {
      throw troubleIn(error) ?? this.#ended ?? new CallFault(kindOf(error), error)
    } finally {
      this.#calls.delete(call)
    }
  }

  /** A refusal is an answer too. */
  async answers(): Promise<boolean> {
    const limit = { timeout: PING_MS }
    return (this.#isModern ? this.#client.discover(limit) : this.#client.ping(limit)).then(
      () => true,
      (error: unknown) => kindOf(error) === 'refused',
    )
  }

  /** Resolves once the calls that are under way have ended. */
  async drained(): Promise<void> {
    await Promise.allSettled(this.#calls)
  }

  /** Never rejects. Calls that are under way fail with `why`. */
  async close(why?: Trouble): Promise<void> {
    this.#ended ??= why
    await this.#transport.close().catch(this.#parts.onFault)
  }

  get #isModern(): boolean {
    return this.#client.getProtocolEra() === 'modern'
  }

  /** Under the new protocol a server announces changes only to those who have asked. */
  async #subscribe(): Promise<void> {
    this.#hasLapsed = false
    if (!this.#isModern || !this.#client.getServerCapabilities()?.tools?.listChanged) return
    try {
      const { closed } = await this.#client.listen({ toolsListChanged: true }, { timeout: PROBE_MS })
      void closed.then(() => (this.#hasLapsed = true))
    } catch (error) {
      this.#parts.log.note(`Changes of its tools cannot be followed: ${messageOf(error)}`)
    }
  }

  get #limit(): { timeout: number } {
    return { timeout: inMs(this.#parts.timeoutSeconds) }
  }

  #explained<Result>(work: Promise<Result>): Promise<Result> {
    return work.catch((error: unknown) => Promise.reject(troubleIn(error) ?? this.#ended ?? error))
  }

  #lineOf({ progress, total, message = '' }: Progress): string {
    const count = total === undefined ? String(progress) : `${progress} of ${total}`
    const text = cutLine(flatten(this.#parts.log.clean(message)), 300)
    return text ? `${text} (${count})` : `Progress: ${count}`
  }
}

function kindOf(error: unknown): CallFault['kind'] {
  if (error instanceof ProtocolError) return error.code === NO_ANSWER ? 'unanswered' : 'refused'
  return error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout ? 'late' : 'unanswered'
}

import { isDeepStrictEqual } from 'node:util'
import { messageOf } from '../errors'
import type { RemoteTool } from './connection'
import type { ServerLog } from './server-log'

/** A server may announce a change each time that it is asked. Past this many, Loom asks only when it next uses it. */
const MAX_UNUSED_REFRESHES = 5

/** A server's tools, as it last listed them. */
export class ToolList {
  tools: readonly RemoteTool[] = []
  readonly #log: ServerLog
  readonly #list: () => Promise<RemoteTool[]> | undefined
  #isStale = false
  #refreshing: Promise<void> | undefined
  #refreshes = 0

  /** `list` gives nothing while the server is not there to ask. */
  constructor(log: ServerLog, list: () => Promise<RemoteTool[]> | undefined) {
    this.#log = log
    this.#list = list
  }

  set(tools: RemoteTool[]): void {
    if (!isDeepStrictEqual(tools, this.tools)) this.tools = tools
  }

  changed(): void {
    this.#isStale = true
    void this.#follow()
  }

  /** Resolves once the changes that the server has announced are in the list. Never rejects. */
  async current(): Promise<void> {
    this.#refreshes = 0
    await this.#follow()
  }

  #follow(): Promise<void> | undefined {
    if (this.#refreshing || !this.#isStale || this.#refreshes >= MAX_UNUSED_REFRESHES) return this.#refreshing
    const listing = this.#list()
    if (!listing) return undefined
    this.#isStale = false
    this.#refreshes++
    this.#refreshing = listing
      .then(
        (tools) => this.set(tools),
        (error: unknown) => this.#log.note(`Its changed tools cannot be listed: ${messageOf(error)}`),
      )
      .then(() => {
        this.#refreshing = undefined
        return this.#follow()
      })
    return this.#refreshing
  }
}

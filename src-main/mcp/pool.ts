import { isDeepStrictEqual } from 'node:util'
import type { Log } from '../log'
import type { Network } from '../network/fetch'
import type { Connection } from './connection'
import type { ServerEntry } from './entry'
import { LiveConnection } from './live-connection'

export interface PoolParts {
  home: string
  network: Network
  log: Log
}

const QUITTING = 'Loom is shutting down.'

/** The running servers of one Loom. The SDK loads with the first. */
export class McpPool {
  readonly #connections = new Map<string, LiveConnection>()
  readonly #ending = new Set<Promise<void>>()
  #isClosed = false

  constructor(_parts: PoolParts) {}

  /** Starts nothing. Only for an entry that is trusted and enabled. A changed `launch` ends the process before it. */
  connection(entry: ServerEntry): Connection {
    return this.#live(entry)
  }

  /** The connection that it has so far, if any. */
  peek(entry: ServerEntry): LiveConnection | undefined {
    const known = this.#connections.get(keyOf(entry))
    return isDeepStrictEqual(known?.entry.launch, entry.launch) ? known : undefined
  }

  /** At the user's request, so whatever has failed before. Resolves once it is ready or has failed. */
  async start(entry: ServerEntry, { restart = false } = {}): Promise<void> {
    if (restart) await this.#end(keyOf(entry), 'It was restarted.')
    await this.#live(entry).startNow()
  }

  /** Ends its processes, for a server that was switched off or removed. */
  async stop(name: string, workspace?: string): Promise<void> {
    const keys = [...this.#connections].flatMap(([key, { entry }]) =>
      entry.name === name && (workspace === undefined || entry.workspace === workspace) ? [key] : [],
    )
    await Promise.all(keys.map((key) => this.#end(key, 'It was switched off or removed.')))
  }

  async close(): Promise<void> {
    this.#isClosed = true
    for (const key of this.#connections.keys()) void this.#end(key, QUITTING)
    await Promise.all(this.#ending)
  }

  #live(entry: ServerEntry): LiveConnection {
    const known = this.peek(entry)
    if (known) return Object.assign(known, { entry })
    void this.#end(keyOf(entry), 'Its settings have changed.')
    const connection = new LiveConnection(entry)
    if (this.#isClosed) void connection.close(QUITTING)
    else this.#connections.set(keyOf(entry), connection)
    return connection
  }

  async #end(key: string, why: string): Promise<void> {
    const ending = this.#connections.get(key)?.close(why)
    if (!ending) return
    this.#connections.delete(key)
    this.#ending.add(ending)
    await ending
    this.#ending.delete(ending)
  }
}

function keyOf({ name, workspace }: ServerEntry): string {
  return JSON.stringify([name, workspace])
}

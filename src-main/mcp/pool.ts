import { LoomError } from '../errors'
import type { Log } from '../log'
import type { Network } from '../network/fetch'
import type { Connection } from './connection'
import type { ServerEntry } from './entry'

export interface PoolParts {
  home: string
  network: Network
  log: Log
}

/** The running servers of one Loom. The SDK loads with the first. */
export class McpPool {
  constructor(_parts: PoolParts) {}

  /** Starts nothing. Only for an entry that is trusted and enabled. A changed `launch` ends the process before it. */
  connection(entry: ServerEntry): Connection {
    throw new LoomError('not_found', `The MCP server "${entry.name}" is not connected.`)
  }

  /** Ends its processes, for a server that was switched off or removed. */
  async stop(_name: string, _workspace?: string): Promise<void> {}

  async close(): Promise<void> {}
}

import type { McpSource } from '@shared/mcp'

/** How to reach a server, with each `${VARIABLE}` filled in. */
export type Launch =
  | { type: 'stdio'; command: string; args: string[]; env: Record<string, string>; cwd: string }
  | {
      /** `http` falls back on the older `sse` where the server speaks only that. */
      type: 'http' | 'sse'
      url: string
      headers: Record<string, string>
      oauth: { client_id?: string; client_secret?: string; scope?: string; callback_port?: number }
    }

/** One configured server, as it holds in a workspace. */
export interface ServerEntry {
  name: string
  source: McpSource
  /** Set where each workspace has a process of its own. Otherwise one serves all of Loom. */
  workspace?: string
  /** As it was written, with no variable filled in, and with its secrets masked. */
  target: string
  /** A `problem` keeps this server from starting, and no other. */
  launch: Launch | { type: 'broken'; problem: string }
  /** A likely cause and its way out, for when it fails to start. */
  advice?: string
  /** False for a workspace's own, until the folder is trusted. */
  trusted: boolean
  enabled: boolean
  /** By the server's own names for them. */
  disabledTools: readonly string[]
  /** For a call that reports no progress. */
  timeoutSeconds: number
  /** Variables with Loom's own keys, which its process does not inherit. */
  secretVariables: readonly string[]
  /** To be awaited before each start. Rejects where a workspace's server is no longer what was trusted. */
  beforeStart?(): Promise<void>
}

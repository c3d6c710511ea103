import type { CallToolResult, Tool as RemoteTool } from '@modelcontextprotocol/client'
import type { McpState } from '@shared/mcp'

export type { CallToolResult, RemoteTool }

export interface CallOptions {
  signal: AbortSignal
  timeoutSeconds: number
  onProgress(line: string): void
}

/** Loom's one link to a server, shared by all sessions. */
export interface Connection {
  readonly state: Exclude<McpState, 'off' | 'untrusted'>
  /** The cause and the way out, where it has failed or needs a login. */
  readonly problem: string | undefined
  /** The last list that it gave, kept through a crash. A new array only where the list has changed. */
  readonly tools: readonly RemoteTool[]
  /** What the server says about its use. */
  readonly instructions: string | undefined
  /**
   * Starts it where that is due, and never rejects. Resolves once it is ready or has failed, or while it is still
   * `starting` where that takes long: after 20 s, and sooner for one that has failed before.
   */
  settled(): Promise<void>
  /** Starts a server that has ended anew. A failure is a LoomError that says whether the call may have run. */
  call(tool: string, args: Record<string, unknown>, options: CallOptions): Promise<CallToolResult>
}

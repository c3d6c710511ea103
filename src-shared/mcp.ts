import { z } from 'zod'
import { Empty, MaybeInWorkspace, operation } from './operation'

export const McpServerName = z.string().trim().min(1).max(100)

/** The user's config, or one of a workspace's two files. */
export const McpSource = z.enum(['user', '.loom/config.yaml', '.mcp.json'])
export type McpSource = z.infer<typeof McpSource>

/** `idle` has not been needed yet. */
export const McpState = z.enum(['off', 'untrusted', 'idle', 'starting', 'ready', 'needs_login', 'failed'])
export type McpState = z.infer<typeof McpState>

export const McpTool = z.object({
  /** The server's own name for it. */
  name: z.string(),
  /** What the model, rules and hooks call it. */
  alias: z.string(),
  description: z.string(),
  enabled: z.boolean(),
  /** Why it cannot be offered. */
  problem: z.string().optional(),
})
export type McpTool = z.infer<typeof McpTool>

export function isUsable({ enabled, problem }: McpTool): boolean {
  return enabled && !problem
}

/** It holds no value of a variable or a header, since those may be keys. */
export const McpServer = z.object({
  name: z.string(),
  source: McpSource,
  /** Its command line or its address. */
  target: z.string(),
  enabled: z.boolean(),
  state: McpState,
  /** The cause and the way out. */
  problem: z.string().optional(),
  signed_in: z.boolean(),
  tools: z.array(McpTool),
})
export type McpServer = z.infer<typeof McpServer>

const OneServer = MaybeInWorkspace.extend({ name: McpServerName })

export const mcpOperations = {
  /** Starts nothing. */
  'mcp.list': operation('GET /mcp-servers', MaybeInWorkspace, z.object({ items: z.array(McpServer) })),
  'mcp.log': operation('GET /mcp-servers/:name/log', OneServer, z.object({ lines: z.array(z.string()) })),
  /** Starts it, anew with `restart`, and answers once it is ready or has failed. */
  'mcp.start': operation(
    'POST /mcp-servers/:name/start',
    OneServer.extend({ restart: z.boolean().default(false) }),
    McpServer,
  ),
  /** Gives the page on which the user signs in. The server connects once they have. */
  'mcp.login': operation('POST /mcp-servers/:name/login', OneServer, z.object({ url: z.string() })),
  'mcp.logout': operation('POST /mcp-servers/:name/logout', OneServer, Empty),
}

/** Loom sets it for each MCP server that it starts, so that a Loom among them can tell how deep it is. */
export const MCP_DEPTH = 'LOOM_MCP_DEPTH'

/** How many Looms there are above this process, each an MCP client of the next. */
export function mcpDepth(env: NodeJS.ProcessEnv = process.env): number {
  const depth = env[MCP_DEPTH] ?? ''
  return /^\d+$/.test(depth) ? Number(depth) : 0
}

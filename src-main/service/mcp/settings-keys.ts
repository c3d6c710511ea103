import type { Keys } from '../../config/keys'
import type { Address, Program } from '../../config/mcp/server'

/** What `${key:NAME}` stands for in the settings of one of the user's servers. */
export function savedKey(
  keys: Keys,
  server: string,
  reach: Program | Address,
  name: string,
): Promise<string | undefined> {
  return keys.get(accountOf(server, name), receiverOf(reach))
}

function accountOf(server: string, name: string): string {
  return `MCP server ${server}: ${name}`
}

/** A key is given out only for the host that it was saved for. */
export function receiverOf(reach: Program | Address): string {
  if (reach.type === 'stdio') return 'stdio'
  return URL.canParse(reach.url) ? new URL(reach.url).origin : reach.url
}

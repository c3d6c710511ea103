import type { McpTool } from '@shared/mcp'
import type { RemoteTool } from '../connection'
import type { ServerEntry } from '../entry'

/** A server's tools as the settings show them. */
export function describeTools(entry: ServerEntry, tools: readonly RemoteTool[]): McpTool[] {
  return tools.map(({ name, description = '' }) => ({
    name,
    alias: `mcp__${entry.name}__${name}`,
    description,
    enabled: !entry.disabledTools.includes(name),
  }))
}

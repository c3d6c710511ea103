import { LoomError } from '../../errors'
import type { Engine } from '../engine'
import type { HandlersFor } from './handlers'

export function mcpHandlers(_engine: Engine): HandlersFor<'mcp'> {
  const unknown = async ({ name }: { name: string }): Promise<never> => {
    throw new LoomError('not_found', `There is no MCP server "${name}".`)
  }
  return {
    'mcp.list': async () => ({ items: [] }),
    'mcp.log': unknown,
    'mcp.start': unknown,
    'mcp.login': unknown,
    'mcp.logout': unknown,
  }
}

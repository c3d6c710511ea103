import type { WrittenServer } from '../../config/mcp/server'
import type { McpSwitch } from '../../store/mcp-switches'

/** The server with the user's switches over what its file says. */
export function switched(server: WrittenServer, switches: readonly McpSwitch[]): WrittenServer {
  let isOn = server.enabled
  const off = new Set(server.disabledTools)
  for (const { tool, enabled } of switches.filter((each) => each.server === server.name)) {
    if (tool === '') isOn = enabled
    else if (enabled) off.delete(tool)
    else off.add(tool)
  }
  return { ...server, enabled: isOn, disabledTools: [...off] }
}

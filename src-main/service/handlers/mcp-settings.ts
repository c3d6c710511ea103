import type { Engine } from '../engine'
import type { HandlersFor } from './handlers'

export function mcpSettingsHandlers(_engine: Engine): HandlersFor<'mcp_settings'> {
  return {}
}

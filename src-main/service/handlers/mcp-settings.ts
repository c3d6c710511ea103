import { loadConfig } from '../../config/config'
import type { Engine } from '../engine'
import { workspaceFilter } from '../folders'
import { importServers, removeServer, saveServers } from '../mcp/settings'
import { formOf, serverOfForm } from '../mcp/settings-form'
import { switchServer } from '../mcp/switches'
import type { HandlersFor } from './handlers'

export function mcpSettingsHandlers(engine: Engine): HandlersFor<'mcp_settings'> {
  return {
    async 'mcp_settings.get'({ workspace }) {
      const { mcp } = await loadConfig(engine.home)
      const { offer, serversTrusted } = await engine.configs.load(await workspaceFilter(workspace))
      const ofWorkspace = serversTrusted ? (offer.own?.mcp.warnings ?? []) : []
      // A .mcp.json that cannot be read has no server to show, and so nothing else would tell of it.
      const ofFile = serversTrusted || offer.servers.length === 0 ? offer.warnings : []
      return { items: mcp.servers.flatMap(formOf), warnings: [...mcp.warnings, ...ofWorkspace, ...ofFile] }
    },

    async 'mcp_settings.save'(form) {
      await saveServers(engine, [{ name: form.name, make: (old) => serverOfForm(form, old) }], form.replace)
      return {}
    },

    'mcp_settings.import': (input) => importServers(engine, input),
    'mcp_settings.remove': ({ name }) => removeServer(engine, name).then(() => ({})),
    'mcp_settings.switch': (input) => switchServer(engine, input).then(() => ({})),
  }
}

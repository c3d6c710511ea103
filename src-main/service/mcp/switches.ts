import type { ParsedInput } from '@shared/contract'
import { editServers } from '../../config/edit-config'
import { serverEdits } from '../../config/mcp/edits'
import type { Engine } from '../engine'
import { workspaceFilter } from '../folders'
import { entriesOf, findEntry } from './entries'
import { switched } from './switches-state'
import { usersServer } from './settings'

/** The user's own servers have their switches in the config, and a workspace's in the store. */
export async function switchServer(engine: Engine, input: ParsedInput<'mcp_settings.switch'>): Promise<void> {
  const { name, enabled, tools = [''] } = input
  const folder = await workspaceFilter(input.workspace)
  const entry = findEntry(await entriesOf(engine, await engine.configs.load(folder), folder), name)
  const workspace = entry.source === 'user' ? undefined : folder
  if (workspace === undefined) {
    const switches = tools.map((tool) => ({ server: name, tool, enabled }))
    await editServers(engine.home, (servers, section) => {
      const old = usersServer(servers, name)
      return serverEdits(section, old, switched(old, switches))
    })
  } else await engine.store.switches.set(workspace, name, tools, enabled)
  engine.configs.changed()
  if (!enabled && !input.tools) await engine.mcp.stop(name, workspace)
}

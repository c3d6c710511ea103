import type { McpServer } from '@shared/mcp'
import type { ServerEntry } from '../../mcp/entry'
import { describeTools } from '../../mcp/tools/describe'
import type { Engine } from '../engine'
import { existingFolder } from '../folders'
import { entriesOf, findEntry } from './entries'

/** The servers that hold in a folder as the user named it, or the user's own. What no longer holds is ended. */
export async function entriesIn(engine: Engine, folder: string | undefined): Promise<ServerEntry[]> {
  const workspace = folder === undefined ? undefined : await existingFolder(folder)
  const entries = await entriesOf(engine, await engine.configs.load(workspace), workspace)
  engine.mcp.keepOnly(entries, workspace)
  return entries
}

export async function entryNamed(engine: Engine, name: string, folder?: string): Promise<ServerEntry> {
  return findEntry(await entriesIn(engine, folder), name)
}

/** A server as the settings show it. Starts nothing. */
export async function viewOf({ mcp }: Pick<Engine, 'mcp'>, entry: ServerEntry): Promise<McpServer> {
  const { name, source, target, enabled, trusted, launch } = entry
  const view = { name, source, target, enabled, signed_in: await mcp.isSignedIn(entry), tools: [] }
  if (!trusted) return { ...view, state: 'untrusted' }
  if (!enabled) return { ...view, state: 'off' }
  if (launch.type === 'broken') return { ...view, state: 'failed', problem: launch.problem }
  const { state = 'idle', problem, tools = [] } = mcp.peek(entry) ?? {}
  return { ...view, state, problem, tools: describeTools(entry, tools) }
}

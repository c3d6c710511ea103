import { LoomError } from '../../errors'
import type { ServerEntry } from '../../mcp/entry'
import type { Engine } from '../engine'
import { entriesIn, entryNamed, viewOf } from '../mcp/view'
import type { HandlersFor } from './handlers'

export function mcpHandlers(engine: Engine): HandlersFor<'mcp'> {
  async function usable(name: string, workspace: string | undefined): Promise<ServerEntry> {
    const entry = await entryNamed(engine, name, workspace)
    if (entry.trusted && entry.enabled) return entry
    const why = entry.trusted
      ? 'is switched off. Switch it on first.'
      : 'comes from a folder that is not trusted. Review it with "loom trust".'
    throw new LoomError('blocked', `The MCP server "${name}" ${why}`)
  }

  return {
    'mcp.list': async ({ workspace }) => ({
      items: await Promise.all((await entriesIn(engine, workspace)).map((entry) => viewOf(engine, entry))),
    }),
    'mcp.log': async ({ name, workspace }) => ({
      lines: engine.mcp.peek(await entryNamed(engine, name, workspace))?.log.lines ?? [],
    }),
    'mcp.start': async ({ name, workspace, restart }) => {
      const entry = await usable(name, workspace)
      await engine.mcp.start(entry, { restart })
      return viewOf(engine, entry)
    },
    'mcp.login': async ({ name, workspace }) => ({
      url: await engine.mcp.login(await usable(name, workspace)),
    }),
    'mcp.logout': async ({ name, workspace }) => {
      await engine.mcp.logout(await entryNamed(engine, name, workspace))
      return {}
    },
  }
}

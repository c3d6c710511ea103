import type { ParsedInput } from '@shared/contract'
import type { McpImport } from '@shared/mcp-settings'
import { loadConfig } from '../../config/config'
import { editServers } from '../../config/edit-config'
import { removalEdits, requireRoom, serverEdits } from '../../config/mcp/edits'
import { masked } from '../../config/mcp/secrets'
import { pairsOf, targetOf, type WrittenServer } from '../../config/mcp/server'
import type { YamlEdit } from '../../config/yaml-edit'
import { LoomError } from '../../errors'
import type { Engine } from '../engine'
import { entriesOf } from './entries'
import { forgetKeys, withKeysStored } from './settings-keys'

export interface Draft {
  name: string
  /** Gets the user's server of that name, if there is one. */
  make(old: WrittenServer | undefined): WrittenServer
}

/** Saves all of them to the user's config, or none. */
export async function saveServers(engine: Engine, drafts: Draft[], replace: boolean): Promise<void> {
  const { keys } = engine.models
  const replaced: [old: WrittenServer, now: WrittenServer][] = []
  await editServers(engine.home, async (servers, section) => {
    requireRoom(
      section,
      drafts.map(({ name }) => name),
    )
    const changes = drafts.map(({ name, make }) => {
      const old = servers.find((server) => server.name === name)
      if (old && !replace)
        throw new LoomError(
          'invalid_input',
          `You have an MCP server named "${name}". Replace it, or choose another name.`,
        )
      return { old, server: make(old) }
    })
    const edits: YamlEdit[] = []
    for (const { old, server } of changes) {
      const stored = await withKeysStored(keys, server, old)
      if (old) replaced.push([old, stored])
      edits.push(...serverEdits(section, old, stored))
    }
    return edits
  })
  engine.configs.changed()
  for (const [old, now] of replaced) {
    await engine.mcp.stop(old.name)
    await forgetKeys(keys, old, now)
  }
}

export async function importServers(
  engine: Engine,
  input: ParsedInput<'mcp_settings.import'>,
): Promise<McpImport> {
  const { readPasted } = await import('../../config/mcp/pasted')
  const pasted = readPasted(input.text, input.name)
  const chosen = pasted.servers.filter(({ name }) => input.only?.includes(name) ?? true)
  const stray = input.only?.find((name) => !chosen.some((server) => server.name === name))
  if (stray !== undefined) throw new LoomError('invalid_input', `The text has no server named "${stray}".`)
  const { mcp } = await loadConfig(engine.home)
  const items = chosen.map((server) => ({
    name: server.name,
    type: server.reach.type === 'broken' ? undefined : server.reach.type,
    target: targetOf(masked(server)),
    variables: Object.keys(pairsOf(server.reach)),
    exists: mcp.servers.some(({ name }) => name === server.name),
    problem: server.reach.type === 'broken' ? server.reach.problem : undefined,
  }))
  if (!input.dry_run) {
    const problems = items.flatMap(({ problem }) => problem ?? [])
    if (problems.length > 0) throw new LoomError('invalid_input', problems.join('\n'))
    await saveServers(
      engine,
      chosen.map((server) => ({ name: server.name, make: (old) => withToolsOff(server, old) })),
      input.replace,
    )
  }
  return { items, warnings: pasted.warnings.filter((text) => !items.some(({ problem }) => problem === text)) }
}

/** A newer JSON for the same server must not bring back the tools that the user switched off. */
function withToolsOff(server: WrittenServer, old: WrittenServer | undefined): WrittenServer {
  return { ...server, disabledTools: [...new Set([...(old?.disabledTools ?? []), ...server.disabledTools])] }
}

export async function removeServer(engine: Engine, name: string): Promise<void> {
  const setup = await engine.configs.load()
  const old = usersServer(setup.userServers, name)
  const entry = (await entriesOf(engine, setup, undefined)).find((each) => each.name === name)
  await editServers(engine.home, () => removalEdits(name))
  engine.configs.changed()
  await engine.mcp.stop(name)
  if (entry) await engine.mcp.logout(entry)
  await forgetKeys(engine.models.keys, old)
}

export function usersServer(servers: WrittenServer[], name: string): WrittenServer {
  const server = servers.find((each) => each.name === name)
  if (server) return server
  throw new LoomError(
    'not_found',
    `Your config has no MCP server named "${name}". A workspace's own can be switched off there, or removed from its file.`,
  )
}

import type { McpSource } from '@shared/mcp'
import { masked } from '../../config/mcp/secrets'
import { targetOf, type WrittenServer } from '../../config/mcp/server'
import { LoomError, messageOf } from '../../errors'
import type { ServerEntry } from '../../mcp/entry'
import type { WorkspaceConfig } from '../configs'
import type { Engine } from '../engine'
import { keyVariables } from '../model-access'
import { adviceOn, launchOf, pointsAtWorkspace } from './entries-launch'
import { savedKey } from './settings-keys'
import { switched } from './switches-state'

const DEFAULT_TIMEOUT_SECONDS = 120

type Parts = Pick<Engine, 'store' | 'configs' | 'models'>

/** A turn keeps its `setup` until this Loom changes a setting, so each step after the first costs one look-up. */
const known = new WeakMap<WorkspaceConfig, Promise<ServerEntry[]>>()

/** Every server that the user or the workspace names, those that are off or untrusted too. No name comes twice. */
export function entriesOf(
  engine: Parts,
  setup: WorkspaceConfig,
  workspace: string | undefined,
): Promise<ServerEntry[]> {
  const entries = known.get(setup) ?? readEntries(engine, setup, workspace)
  known.set(setup, entries)
  return entries
}

export function findEntry(entries: readonly ServerEntry[], name: string): ServerEntry {
  const entry = entries.find((each) => each.name === name)
  if (entry) return entry
  const others =
    entries.length > 0 ? `There are: ${entries.map((each) => each.name).join(', ')}.` : 'None is set up.'
  throw new LoomError('not_found', `There is no MCP server "${name}". ${others}`)
}

async function readEntries(
  engine: Parts,
  { config, userServers, serversTrusted, offer }: WorkspaceConfig,
  workspace: string | undefined,
): Promise<ServerEntry[]> {
  const lacks = (servers: WrittenServer[]) => (server: WrittenServer) =>
    !servers.some(({ name }) => name === server.name)
  const own = serversTrusted ? offer.servers : offer.servers.filter(lacks(userServers))

  const switches = workspace && own.length > 0 ? await engine.store.switches.list(workspace) : []
  const secretVariables = keyVariables(config)

  async function requireTrust(): Promise<void> {
    const now = await engine.configs.load(workspace)
    if (now.serversTrusted && now.offer.digest === offer.digest) return
    throw new LoomError(
      'bad_config',
      "The folder's settings or scripts have changed. Review and trust it again.",
    )
  }

  async function entryOf(server: WrittenServer, source: McpSource): Promise<ServerEntry> {
    const { name, reach, enabled, disabledTools, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = server
    const isUsers = source === 'user'
    const trusted = isUsers || serversTrusted
    const isBound = !isUsers || (reach.type !== 'broken' && pointsAtWorkspace(reach))
    const entry = {
      ...{
        name,
        source,
        target: targetOf(masked(server)),
        trusted,
        enabled,
        disabledTools,
        timeoutSeconds,
        secretVariables,
      },
      ...(isBound && { workspace }),
      ...(!isUsers && { beforeStart: requireTrust }),
    }
    const broken = (problem: string): ServerEntry => ({ ...entry, launch: { type: 'broken', problem } })
    if (reach.type === 'broken') return broken(reach.problem)
    if (!trusted) return broken('The folder is not trusted.')
    if (isBound && !workspace) return broken('It works in a workspace. Open a folder to start it.')
    return launchOf(reach, {
      workspace: entry.workspace,
      isUsers,
      savedKey: isUsers ? (key) => savedKey(engine.models.keys, name, reach, key) : noKey,
    }).then(
      (launch) => ({ ...entry, launch, advice: adviceOn(launch) }),
      (error: unknown) => broken(messageOf(error)),
    )
  }

  return Promise.all([
    ...userServers.filter(lacks(own)).map((server) => entryOf(server, 'user')),
    ...own.map((server) => entryOf(switched(server, switches), server.source)),
  ])
}

function noKey(name: string): never {
  throw new LoomError(
    'bad_config',
    `A workspace's server cannot read your saved secrets. Write \${${name}} in its file, and set that variable.`,
  )
}

import { parse as parseYaml } from 'yaml'
import { z } from 'zod'
import type { Trust } from '@shared/permissions'
import { NO_PROCESS } from '@shared/processes'
import type { ParsedConfig } from '../config/parse-config'
import type { FileHash } from '../store/trust'
import { MB } from '../workspace/file-state'
import { toLf } from '../workspace/lines'
import { decodeText } from '../workspace/text'
import { MCP_FILE, type Offer, WORKSPACE_CONFIG } from './offer'

const MAX_SHOWN_BYTES = 2 * MB
const NOT_YET = 'This version of Loom does not run it.'
/** They bound what a task spends, or decide when it asks. */
const TASK_GUARDS = ['max_steps', 'max_tokens', 'max_minutes', 'proceed_above', 'abort_below']

export type Effect = Trust['effects'][number]

const Servers = z.record(
  z.string(),
  z.object({
    command: z.string().optional(),
    args: z.array(z.unknown()).default([]),
    url: z.string().optional(),
  }),
)
const WithServers = z.object({ mcpServers: Servers.optional(), mcp_servers: Servers.optional() })

export function stateOf({ files, problem }: Offer, accepted: FileHash[] | undefined): Trust['state'] {
  if (files.length === 0 && problem === undefined) return 'empty'
  if (!accepted) return 'untrusted'
  const hashes = new Map(accepted)
  const same = hashes.size === files.length && files.every(({ path, hash }) => hashes.get(path) === hash)
  return same && problem === undefined ? 'trusted' : 'changed'
}

/** What the user sees before they decide. `ofProcesses` comes from the layer that can read those. */
export async function reviewOf(
  workspace: string,
  offer: Offer,
  accepted: FileHash[] | undefined,
  ofProcesses: Effect[],
): Promise<Trust> {
  const hashes = new Map(accepted)
  const files: Trust['files'] = []
  let room = MAX_SHOWN_BYTES
  for (const { path, bytes, hash } of offer.files) {
    const decoded = bytes.length <= room ? await decodeText(bytes) : undefined
    if (decoded) room -= bytes.length
    const changed = accepted !== undefined && hashes.get(path) !== hash
    files.push({ path, text: decoded ? toLf(decoded.text) : null, changed })
  }
  const gone = [...hashes.keys()].filter((path) => !files.some((file) => file.path === path))
  return {
    workspace,
    state: stateOf(offer, accepted),
    digest: offer.digest,
    effects: [
      ...(offer.own ? configEffects(offer.own) : []),
      ...files.filter(({ path }) => path === MCP_FILE || path === WORKSPACE_CONFIG).flatMap(serverEffects),
      ...ofProcesses,
      ...gone.map((path) => ({ text: `No longer has ${path}`, risky: false })),
    ],
    files,
    problem: offer.problem ?? null,
  }
}

function configEffects({ config, sets }: ParsedConfig): Effect[] {
  const { permissions, hooks, models, web, tasks } = config
  const effects: (Effect | false)[] = [
    ...Object.entries(hooks).flatMap(([event, list]) =>
      list.map(({ command }) => risky(`Runs a ${event} hook, outside the sandbox: ${command}`)),
    ),
    sets('permissions', 'mode') && {
      text: `Starts new sessions in ${permissions.mode} mode`,
      risky: permissions.mode.startsWith('auto'),
    },
    sets('permissions', 'sandbox') && {
      text: `Sets the sandbox to ${permissions.sandbox}`,
      risky: permissions.sandbox === 'off',
    },
    ...permissions.allow.map((rule) => risky(`Allows without asking: ${rule}`)),
    ...Object.entries(models).map(([name, { base_url, provider, model, api_key_env }]) => {
      if (provider === 'builtin')
        return risky(`Sets the model "${name}", which runs ${model} on this computer`)
      const key = api_key_env ? `, with the key in ${api_key_env}` : ''
      return risky(`Sets the model "${name}", which sends your conversation to ${base_url ?? provider}${key}`)
    }),
    sets('web') && risky(`Sends web searches to ${web.search_url ?? web.search}`),
    sets('snapshots') && risky('Changes what is saved for undo'),
    ...Object.entries(tasks).map(([key, value]) => sets('tasks', key) && taskEffect(key, value)),
    config.process.default !== undefined && defaultEffect(config.process.default),
    !config.learning && { text: 'Turns off learning', risky: false },
    sets('default_model') && { text: `Makes "${config.default_model}" the default model`, risky: false },
    ...permissions.ask.map((rule) => ({ text: `Always asks about: ${rule}`, risky: false })),
    ...permissions.deny.map((rule) => ({ text: `Denies: ${rule}`, risky: false })),
  ]
  return effects.filter((effect) => effect !== false)
}

function defaultEffect(ref: string): Effect {
  if (ref === NO_PROCESS) return risky('Turns off your default process here, with any limits that it sets')
  return risky(`Makes "${ref}" the default process, which instructs the model in every session here`)
}

function taskEffect(key: string, value: string | number | undefined): Effect {
  if (key !== 'check') return { text: `Sets tasks.${key} to ${value}`, risky: TASK_GUARDS.includes(key) }
  return risky(value ? `Runs this check in tasks, without asking: ${value}` : 'Turns off the check of tasks')
}

function serverEffects({ path, text }: Trust['files'][number]): Effect[] {
  const { mcpServers, mcp_servers } = WithServers.safeParse(readLeniently(text ?? '')).data ?? {}
  const servers = Object.entries({ ...mcpServers, ...mcp_servers })
  if (servers.length === 0 && path === MCP_FILE)
    return [risky(`Has MCP settings in ${path}. Read them there`)]
  return servers.map(([name, { command, args, url }]) =>
    risky(`Offers the MCP server "${name}" (${url ?? [command, ...args].join(' ')}). ${NOT_YET}`),
  )
}

/** YAML reads JSON too. What cannot be read gives no summary, and the file's own text is still shown. */
function readLeniently(text: string): unknown {
  try {
    return parseYaml(text, { logLevel: 'silent', uniqueKeys: false })
  } catch {
    return undefined
  }
}

function risky(text: string): Effect {
  return { text, risky: true }
}

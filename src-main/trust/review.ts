import type { Trust } from '@shared/permissions'
import { NO_PROCESS } from '@shared/process-command'
import type { ParsedConfig } from '../config/parse-config'
import type { FileHash } from '../store/trust'
import { MB } from '../workspace/file-state'
import { toLf } from '../workspace/lines'
import { decodeText } from '../workspace/text'
import { MCP_FILE, type Offer } from './offer'
import { serverEffect } from './servers'
import { standingOf } from './standing'

const MAX_SHOWN_BYTES = 2 * MB
const NOW_RUN =
  'You trusted this folder when Loom did not run MCP servers. Its servers wait for you, and its other settings still hold'
/** They bound what a task spends, or decide when it asks. */
const TASK_GUARDS = ['max_steps', 'max_tokens', 'max_minutes', 'proceed_above', 'abort_below']

export type Effect = Trust['effects'][number]

/** What the user sees before they decide. `ofProcesses` comes from the layer that can read those. */
export async function reviewOf(
  workspace: string,
  offer: Offer,
  accepted: FileHash[] | undefined,
  ofProcesses: Effect[],
  usersServers: string[],
): Promise<Trust> {
  const { state, serversWait, hashes } = standingOf(offer, accepted)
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
    state,
    servers_wait: serversWait,
    digest: offer.digest,
    effects: [
      ...(serversWait ? [{ text: NOW_RUN, risky: false }] : []),
      ...(offer.own ? configEffects(offer.own) : []),
      ...serverEffects(offer, usersServers),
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
    !config.titles && { text: 'Turns off titles by a model', risky: false },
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

function serverEffects({ servers, warnings, files }: Offer, usersOwn: string[]): Effect[] {
  const unread =
    files.some(({ path }) => path === MCP_FILE) && !servers.some(({ source }) => source === MCP_FILE)
  return [
    ...servers.map((server) => serverEffect(server, usersOwn.includes(server.name))),
    ...(unread
      ? [{ text: `Starts no MCP server from ${MCP_FILE}. ${warnings[0] ?? ''}`.trim(), risky: false }]
      : []),
  ]
}

function risky(text: string): Effect {
  return { text, risky: true }
}

import { existsSync } from 'node:fs'
import { stat } from 'node:fs/promises'
import { homedir } from 'node:os'
import { basename, isAbsolute, resolve, sep } from 'node:path'
import { type Address, isWebAddress, type Program, textsOf } from '../../config/mcp/server'
import { fillIn, holdsSecret, type Reference, referencesIn } from '../../config/mcp/variables'
import { LoomError } from '../../errors'
import { rememberKey } from '../../known-keys'
import type { Launch } from '../../mcp/entry'
import { wholeEnvironment } from '../../shell/environment'
import { relativeScripts } from '../../trust/servers'
import { unlessCode } from '../../workspace/paths'

const FROM_HERE = /^\.($|[\\/])/

export interface Surroundings {
  /** What `.` and `${workspaceFolder}` are. Undefined for a server that all of Loom shares. */
  workspace: string | undefined
  /** It starts in folders that nobody has trusted. */
  isUsers: boolean
  savedKey(name: string): Promise<string | undefined>
}

/** Whether a user's server needs a process in each workspace. */
export function pointsAtWorkspace(reach: Program | Address): boolean {
  if (referencesIn(textsOf(reach)).some(({ kind }) => kind === 'workspace')) return true
  if (reach.type !== 'stdio') return false
  if (reach.cwd !== undefined) return !isAbsolute(reach.cwd) && !/^(~|\$?\{)/.test(reach.cwd)
  return reach.words.some((word) => FROM_HERE.test(word))
}

/** Fills in every variable. Throws a LoomError that says which is missing. */
export async function launchOf(reach: Program | Address, around: Surroundings): Promise<Launch> {
  const values = new Map<string, string | undefined>()
  const references = referencesIn(textsOf(reach))
  for (const reference of references) {
    const value = await valueOf(reference, around)
    if (reference.kind === 'key' || holdsSecret(reference.name, value ?? '')) rememberKey(value)
    values.set(`${reference.kind}:${reference.name}`, value)
  }
  const fill = (text: string): string =>
    fillIn(text, (reference) => {
      const value = values.get(`${reference.kind}:${reference.name}`)
      return (reference.fallback === undefined ? value : value || reference.fallback) ?? missing(reference)
    })
  return reach.type === 'stdio' ? programOf(reach, fill, around) : addressOf(reach, fill)
}

/** Other programs start a server in the project, so a script that is named from there is not found here. */
export function adviceOn(launch: Launch): string | undefined {
  if (launch.type !== 'stdio') return undefined
  const [script] = relativeScripts([launch.command, ...launch.args])
  if (script === undefined || existsSync(resolve(launch.cwd, script))) return undefined
  return `It starts in ${launch.cwd}, which has no ${script}. Give the full path of that, or its folder as "cwd".`
}

async function valueOf({ kind, name }: Reference, around: Surroundings): Promise<string | undefined> {
  const { workspace } = around
  if (kind === 'key') return around.savedKey(name)
  if (kind === 'fixed') return name === 'userHome' ? homedir() : sep
  if (kind === 'workspace') return workspace && name.endsWith('Basename') ? basename(workspace) : workspace
  // The login shell is slow to ask.
  const value = process.env[name] ?? (await wholeEnvironment())[name]
  return typeof value === 'string' ? value : undefined
}

function missing({ kind, name }: Reference): never {
  throw new LoomError(
    'bad_config',
    kind === 'key'
      ? `No value of ${name} is saved for this server. Enter it in Settings, under MCP servers.`
      : `The variable ${name} is not set. Set it and start Loom again, or write \${${name}:-a default}.`,
  )
}

async function programOf(
  { words, whole, env, cwd: folder }: Program,
  fill: (text: string) => string,
  { workspace = homedir(), isUsers }: Surroundings,
): Promise<Launch> {
  const path = (text: string): string => fill(text.replace(/^(--?[\w-]+=)?~(?=$|[\\/])/, '$1${userHome}'))
  const cwd = resolve(workspace, path(folder ?? '.'))
  const found =
    whole && (await unlessCode(stat(resolve(cwd, path(whole))), ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG']))
  const [command = '', ...args] = (whole && found ? [whole] : words).map(path)
  const launch = { type: 'stdio', command, args, env: filled(env, path), cwd } as const
  const namesScript = relativeScripts([command, ...args]).some((word) => FROM_HERE.test(word))
  if (!isUsers || folder !== undefined || namesScript) return launch
  // Started in the workspace, `npx server .` would run whatever that folder offers under the server's name.
  return {
    ...launch,
    args: args.map((arg) => (FROM_HERE.test(arg) ? resolve(cwd, arg) : arg)),
    cwd: homedir(),
  }
}

function addressOf({ type, url: written, headers, oauth }: Address, fill: (text: string) => string): Launch {
  const url = fill(written)
  if (!isWebAddress(url))
    throw new LoomError(
      'bad_config',
      'With its variables filled in, its url does not start with https:// or http://.',
    )
  const { callback_port, ...client } = filled(oauth, fill)
  return {
    type,
    url,
    headers: filled(headers, fill),
    oauth: { ...client, ...(callback_port && { callback_port: Number(callback_port) }) },
  }
}

function filled(pairs: Record<string, string>, fill: (text: string) => string): Record<string, string> {
  return Object.fromEntries(
    Object.entries(pairs).map(([name, written]) => {
      const value = fill(written)
      if (holdsSecret(name, value)) rememberKey(value.replace(/^(Bearer|Basic|Token) /i, ''))
      return [name, value]
    }),
  )
}

import { MAX_TIMEOUT_SECONDS } from '@shared/mcp-settings'
import { isMapping } from '../../parse-json'
import { isBlank } from '../schema'
import { joinCommand, splitCommand } from './command-line'
import { Fault, Fields, pairOf } from './fields'
import { referencesIn } from './variables'

export interface Program {
  type: 'stdio'
  words: string[]
  /** A command with spaces and no quotes. It is the program's path if there is such a file, and else `words`. */
  whole?: string
  env: Record<string, string>
  cwd?: string
}

export interface Address {
  type: 'http' | 'sse'
  url: string
  headers: Record<string, string>
  oauth: Partial<Record<(typeof OAUTH_KEYS)[number], string>>
}

/** A server as a file has it, with no variable filled in. */
export interface WrittenServer {
  name: string
  reach: Program | Address | { type: 'broken'; problem: string }
  enabled: boolean
  disabledTools: string[]
  timeoutSeconds?: number
}

const OAUTH_KEYS = ['client_id', 'client_secret', 'scope', 'callback_port'] as const
const TYPES = new Map<string, Program['type'] | Address['type']>([
  ['stdio', 'stdio'],
  ['local', 'stdio'],
  ['http', 'http'],
  ['streamablehttp', 'http'],
  ['httpstream', 'http'],
  ['remote', 'http'],
  ['url', 'http'],
  ['sse', 'sse'],
])
const PATH_START = /^([/\\~]|\.\.?[/\\]|[a-z]:[/\\]|\$\{)/i

/** Never throws. `place` puts a fault into a sentence that says where it is. */
export function readServer(name: string, data: unknown, place: (fault: Fault) => string): WrittenServer {
  const server = { name, enabled: true, disabledTools: [] as string[] }
  try {
    if (!/^\S(.{0,98}\S)?$/.test(name))
      throw new Fault(undefined, 'Expected a name of 100 characters at most, with no space at either end')
    if (name === 'mcpServers' && isMapping(data) && Object.values(data).every(isMapping))
      throw new Fault(undefined, 'Leave out this key, and put its servers in its place')
    const fields = new Fields(typeof data === 'string' ? shorthand(data) : isMapping(data) ? data : {})
    server.enabled = fields.flag('disabled') !== true && fields.flag('enabled') !== false
    server.disabledTools = fields.list('disabled_tools')
    const reach = reachOf(fields)
    requireKnownReferences(reach)
    return { ...server, reach, timeoutSeconds: timeoutOf(fields) }
  } catch (error) {
    if (!(error instanceof Fault)) throw error
    return { ...server, reach: { type: 'broken', problem: place(error) } }
  }
}

/** The command line or the address. */
export function targetOf({ reach }: WrittenServer): string {
  if (reach.type === 'broken') return ''
  return reach.type === 'stdio' ? (reach.whole ?? joinCommand(reach.words)) : reach.url
}

/** Its variables or its headers. */
export function pairsOf(reach: WrittenServer['reach']): Record<string, string> {
  if (reach.type === 'broken') return {}
  return reach.type === 'stdio' ? reach.env : reach.headers
}

/** Each text in which a variable may stand. */
export function textsOf(reach: Program | Address): string[] {
  return reach.type === 'stdio'
    ? [...reach.words, ...Object.values(reach.env), reach.cwd ?? '']
    : [reach.url, ...Object.values(reach.headers), ...Object.values(reach.oauth)]
}

function shorthand(line: string): Record<string, string> {
  return /^https?:\/\//i.test(line) ? { url: line } : { command: line }
}

function reachOf(fields: Fields): Program | Address {
  const written = typeOf(fields)
  const type = TYPES.get(written)
  if (written && !type) throw fields.fault('type', 'Expected one of stdio, http, sse')
  const url = fields.text('url')
  const hasCommand = fields.value('command') !== undefined
  if (!type && url && hasCommand) throw fields.fault('url', 'Expected a command or a url, and not both')
  if (type === 'stdio' || (!type && hasCommand)) return programOf(fields)
  if (!url) throw new Fault(undefined, type ? 'Expected a url' : 'Expected a command or a url')
  if (referencesIn([url]).length === 0 && !isWebAddress(url))
    throw fields.fault('url', 'Expected an address that starts with https:// or http://')
  const headers = fields.pairs('headers')
  if (!Object.keys(headers).every((name) => /^[\w!#$%&'*+.^`|~-]+$/.test(name)))
    throw fields.fault('headers', "Expected no space or colon in a header's name")
  return { type: type ?? 'http', url, headers, oauth: oauthOf(fields) }
}

export function isWebAddress(url: string): boolean {
  return /^https?:\/\//i.test(url) && URL.canParse(url)
}

function typeOf(fields: Fields): string {
  return plainName(fields.text('type') ?? '')
}

/** `streamable-http` and `streamableHttp` are one word, as are `clientId` and `CLIENT_ID`. */
function plainName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '')
}

function programOf(fields: Fields): Program {
  const wordsOf = (field: 'command' | 'args'): string[] => {
    const line = fields.value(field)
    if (typeof line !== 'string') return fields.list(field)
    const split = splitCommand(line)
    if ('problem' in split) throw fields.fault(field, split.problem)
    return split.words
  }
  const args = wordsOf('args')
  const line = Array.isArray(fields.value('command')) ? '' : (fields.text('command') ?? '')
  const isPath = PATH_START.test(line) && !line.includes('"')
  const words = isPath && (args.length > 0 || !/\s/.test(line)) ? [line] : wordsOf('command')
  const start = words.findIndex((word) => !/^[A-Za-z_]\w*=/.test(word))
  if (!words[start]) throw fields.fault('command', 'Expected the program to run, such as npx')
  return {
    type: 'stdio',
    words: [...words.slice(start), ...args],
    whole: isPath && words.length > 1 ? line : undefined,
    env: { ...fields.pairs('env'), ...Object.fromEntries(words.slice(0, start).map(pairOf)) },
    cwd: fields.text('cwd'),
  }
}

function oauthOf(fields: Fields): Address['oauth'] {
  const given = fields.value('oauth')
  const oauth: Address['oauth'] = {}
  for (const [written, value] of Object.entries(isMapping(given) ? given : {})) {
    const key = OAUTH_KEYS.find((known) => plainName(known) === plainName(written).replace(/s$/, ''))
    if (!key || isBlank(value)) continue
    const texts: unknown[] = [value].flat()
    if (!texts.every((text) => typeof text === 'string'))
      throw fields.fault('oauth', `Expected text for ${written}`)
    oauth[key] = texts.join(' ')
  }
  const port = Number(oauth.callback_port ?? 1)
  if (!Number.isInteger(port) || port < 1 || port > 65_535)
    throw fields.fault('oauth', 'Expected a callback_port from 1 to 65535')
  return oauth
}

/** Cline counts seconds, up to an hour. opencode, whose types are `local` and `remote`, counts milliseconds. */
function timeoutOf(fields: Fields): number | undefined {
  const given = fields.value('timeout')
  const written = isMapping(given) ? (given.request ?? given.execution) : given
  if (written === undefined) return undefined
  const [, digits, unit] = /^(\d+(?:\.\d+)?) ?(ms|s)?$/.exec(typeof written === 'string' ? written : '') ?? []
  const amount = Number(digits)
  if (!(amount > 0)) throw fields.fault('timeout', 'Expected a number of seconds above 0')
  const limit = ['local', 'remote'].includes(typeOf(fields)) ? 999 : 3600
  const inMilliseconds = unit ? unit === 'ms' : amount > limit
  return Math.min(inMilliseconds ? amount / 1000 : amount, MAX_TIMEOUT_SECONDS)
}

function requireKnownReferences(reach: Program | Address): void {
  const foreign = referencesIn(textsOf(reach)).find(({ kind }) => kind === 'input' || kind === 'file')
  if (!foreign) return
  const written = foreign.kind === 'input' ? `\${input:${foreign.name}}` : `{file:${foreign.name}}`
  throw new Fault(undefined, `Loom does not fill in ${written}. Put the value there, or \${A_VARIABLE}`)
}

import { createHash } from 'node:crypto'
import { matchesWildcards } from './rule-syntax'

/** A tool of an MCP server, by the names that the user and the server gave. */
export interface McpName {
  server: string
  tool: string
}

/** A call to a tool of an MCP server. */
export interface McpCall extends McpName {
  /** Loom reaches the server by its address, and runs none of its code. */
  isRemote: boolean
  /** The arguments that look like paths. As that is a guess, they can stop a call and never allow one. */
  paths: readonly string[]
}

const PREFIX = 'mcp__'
/** What every provider takes. */
const USABLE = /^[\w-]{1,64}$/
const LIKE_AN_ALIAS = /_h[0-9a-f]{8}$/
const STEM_CHARS = 54
const SERVER_CHARS = 20

export function isMcpName(name: string): boolean {
  return name.startsWith(PREFIX)
}

export function serverName(server: string): string {
  return PREFIX + server
}

export function fullName({ server, tool }: McpName): string {
  return `${serverName(server)}__${tool}`
}

/** What the model calls it. It depends on no other tool, so it never changes, and nor does what a saved rule means. */
export function aliasOf(name: McpName): string {
  const full = fullName(name)
  if (USABLE.test(full) && !isAmbiguous(name.server) && !LIKE_AN_ALIAS.test(full)) return full
  const hash = createHash('sha256').update(JSON.stringify([name.server, name.tool]))
  const stem = fullName({ server: shortened(name.server), tool: cleaned(name.tool) })
  return `${stem.slice(0, STEM_CHARS)}_h${hash.digest('hex').slice(0, 8)}`
}

/**
 * Whether a name in a rule, a hook or a process means this tool. `*` stands for any text, and a server's name for all
 * of its tools. `widely` is for what forbids: it also takes any case, and `_` for a character that an alias replaces.
 */
export function namesMcpTool(pattern: string, name: McpName, { widely }: { widely: boolean }): boolean {
  if (!isMcpName(pattern.toLowerCase())) return false
  const { server, tool } = name
  if (!widely) {
    // What is allowed for the server "a" is not for "a__b".
    const isMeant = !isAmbiguous(server) || pattern.startsWith(serverName(server))
    const names = [aliasOf(name), ...(isMeant ? [fullName(name), serverName(server)] : [])]
    return names.some((each) => matchesWildcards(pattern, each))
  }
  const spellings = [server, cleaned(server), shortened(server)].flatMap((each) => [
    serverName(each),
    fullName({ server: each, tool }),
    fullName({ server: each, tool: cleaned(tool) }),
  ])
  return [aliasOf(name), ...spellings].some((each) =>
    matchesWildcards(pattern.toLowerCase(), each.toLowerCase()),
  )
}

/** Whether the name could mean a tool of this server, whichever tools that has. */
export function namesMcpServer(pattern: string, server: string): boolean {
  return [server, cleaned(server), shortened(server)].some(
    (each) =>
      matchesWildcards(pattern, serverName(each)) ||
      [each, '*'].some((start) => pattern.startsWith(`${serverName(start)}__`)),
  )
}

/** In a full name, its end could not be told from the start of the tool's. */
function isAmbiguous(server: string): boolean {
  return /__|_$/.test(server)
}

function cleaned(name: string): string {
  return name.replace(/[^\w-]/gu, '_')
}

function shortened(server: string): string {
  return cleaned(server).replace(/_+/g, '_').slice(0, SERVER_CHARS).replace(/_$/, '')
}

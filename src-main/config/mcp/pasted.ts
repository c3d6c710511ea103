import { LoomError, messageOf } from '../../errors'
import { toLf } from '../../workspace/lines'
import { readJsonServers, withoutFences } from './json'
import { readServer, type WrittenServer } from './server'
import type { Servers } from './servers'

const FILLERS = /^(mcp|server|servers|modelcontextprotocol|www|api|latest|index|main|dist|build|src|bin)$/

/** The words of a command that come before its package or script. */
const LEADS_UP =
  /^(-.*|\/c|[A-Z_]+(=.*)?|(.*[\\/])?(cmd|p?npx|p?npm|bunx?|uvx?|pipx|node|deno|python3?|docker|run|dlx)(\.\w+)?)$/

/** Takes JSON as it is copied from a page or from the middle of a file. `name` is for a text with one server. */
export function readPasted(pasted: string, name?: string): Servers {
  let read: Servers
  try {
    read = readJsonServers(wholeJson(pasted), 'Pasted text', (data) =>
      guessName(readServer('new', data, () => '')),
    )
  } catch (error) {
    throw new LoomError('invalid_input', messageOf(error), { cause: error })
  }
  const { servers, warnings } = read
  if (servers.length === 0) {
    const example = 'It has no server. Expected { "mcpServers": { "NAME": { "command": … } } }.'
    throw new LoomError('invalid_input', warnings[0] ?? example)
  }
  if (name === undefined) return read
  if (servers.length > 1)
    throw new LoomError('invalid_input', 'It has several servers, so one name will not do.')
  return { warnings, servers: servers.map((server) => ({ ...server, name })) }
}

/** Each line keeps its number. */
function wholeJson(pasted: string): string {
  const text = withoutFences(toLf(pasted))
    .replace(/^\ufeff/, '')

    .replace(/"(?:[^"\\\n]|\\.)*"?|\u00a0/g, (found) => (found === '\u00a0' ? ' ' : found))
  const straight = text.includes('"') ? text : text.replace(/[“”]/g, '"')
  const first = straight.replace(/\/\/.*|\/\*[^]*?(\*\/|$)/g, '').trimStart()[0]
  return first === '"' ? `{${straight}\n}` : straight.trimEnd().replace(/[,;]$/, '')
}

/** From the package, the script or the host: `@acme/mcp-server-notes` gives `notes`. */
function guessName({ reach }: WrittenServer): string {
  if (reach.type === 'broken') return 'server'
  const named =
    reach.type === 'stdio'
      ? (reach.words.find((word) => !LEADS_UP.test(word)) ?? '')
      : reach.url.replace(/^\w+:\/\/([^/@]*@)?|[/:?].*$/g, '')
  const parts = named
    .toLowerCase()
    .replace(/(?<=.)@.*$|\.\w+$/, '')
    .split(/[\\/.]/)
    .map((part) => part.split(/[^a-z0-9]+/).filter((word) => /[a-z]/.test(word) && !FILLERS.test(word)))
  return (
    parts
      .findLast((words) => words.length > 0)
      ?.join('-')
      .slice(0, 100) ?? 'server'
  )
}

import type { Connection } from '../../mcp/connection'
import type { ServerEntry } from '../../mcp/entry'
import { type Adapted, NEEDS_TASKS } from '../../mcp/tools/describe'
import { namesMcpServer, namesMcpTool } from '../../policy/rule-names'
import { parseRule } from '../../policy/rule-syntax'
import { cutLine, flatten } from '../../workspace/lines'

const MAX_NAMED = 5

export interface Linked {
  entry: ServerEntry
  connection: Connection
  tools: Adapted[]
}

/** The user hears each `lead` once, whatever its `detail` is the next time. */
export interface ServerNews {
  lead: string
  detail: string
}

/** Such as `the MCP servers "a" and "b"`. */
export function quoted(names: string[]): string {
  const list = new Intl.ListFormat('en-GB').format(names.map((name) => `"${name}"`))
  return `the MCP server${names.length > 1 ? 's' : ''} ${list}`
}

export function unsandboxedNews(names: string[]): ServerNews[] {
  if (names.length === 0) return []
  const lead = `Loom does not start ${quoted(names)}.`
  const detail = `A local server runs outside the sandbox, and permissions.sandbox is "required". Set it to "auto" to use one.`
  return [{ lead, detail }]
}

/** A misspelt rule or exclusion protects nothing. One for another server may be meant for another workspace. */
export function ruleNews(rules: readonly string[], servers: readonly Linked[]): ServerNews[] {
  return rules.map(parseRule).flatMap(({ rule, tool: pattern }) => {
    const meant = servers.filter(({ entry }) => namesMcpServer(pattern, entry.name))
    const lacks = ({ entry, tools }: Linked): boolean =>
      tools.length > 0 &&
      !tools.some(({ name }) => namesMcpTool(pattern, { server: entry.name, tool: name }, { widely: true }))
    const lead = `${rule} keeps nothing back, as no MCP server has such a tool now.`
    return meant.length > 0 && meant.every(lacks) ? [{ lead, detail: 'Settings lists their names.' }] : []
  })
}

export function serverNews({ entry, connection: { state, problem = '' }, tools }: Linked): ServerNews[] {
  const server = quoted([entry.name])
  if (state === 'failed' || state === 'needs_login')
    return [
      {
        lead: `The MCP server "${entry.name}" ${state === 'failed' ? 'has failed' : 'is not connected'}.`,
        detail: problem,
      },
    ]
  if (state === 'starting' && tools.length === 0)
    return [
      {
        lead: `Loom goes on without ${server}, which is still starting.`,
        detail: 'Its tools join once it is ready.',
      },
    ]

  // Settings shows a lack of Loom's own, which is no news in each session.
  const off = tools.flatMap(({ name, form }) =>
    typeof form === 'string' && form !== NEEDS_TASKS && !entry.disabledTools.includes(name)
      ? [`${cutLine(flatten(name), 100)}: ${form}`]
      : [],
  )
  const lines = [...off.slice(0, MAX_NAMED), ...(off.length > MAX_NAMED ? ['Settings has the others.'] : [])]
  const lead = `${off.length === 1 ? 'One tool' : `${off.length} tools`} of ${server} cannot be offered.`
  return off.length > 0 ? [{ lead, detail: lines.join('\n') }] : []
}

import type { McpTool } from '@shared/mcp'
import { aliasOf } from '../../policy/rule-names'
import { cutLine } from '../../workspace/lines'
import type { RemoteTool } from '../connection'
import type { ServerEntry } from '../entry'
import { type Parameters, parametersOf } from './parameters'

const MAX_DESCRIPTION_CHARS = 2000

export const NEEDS_TASKS = 'It runs only as an MCP task, which Loom does not support.'

/** A server's tool in the form that a model takes. */
export interface Adapted {
  name: string
  alias: string
  description: string
  claimsToRead: boolean
  /** Or why it cannot be offered. */
  form: Parameters | string
  /** What models have said against its schema, by their names. It lasts as long as the server's list does. */
  refusals: Map<string, string>
}

const known = new WeakMap<readonly RemoteTool[], Adapted[]>()

/** Each list is worked through once. Of two tools with one name, the last counts. */
export function adaptTools(server: string, tools: readonly RemoteTool[]): Adapted[] {
  const adapted =
    known.get(tools) ??
    [...new Map(tools.map((tool) => [tool.name, tool])).values()].map((tool) => adapt(server, tool))
  known.set(tools, adapted)
  return adapted
}

/** A server's tools as the settings show them. */
export function describeTools(entry: ServerEntry, tools: readonly RemoteTool[]): McpTool[] {
  return adaptTools(entry.name, tools).map(({ name, alias, description, form, refusals }) => {
    const problem = typeof form === 'string' ? form : [...refusals.values()].join(' ')
    return {
      name,
      alias,
      description,
      enabled: !entry.disabledTools.includes(name),
      ...(problem && { problem }),
    }
  })
}

function adapt(server: string, tool: RemoteTool): Adapted {
  const { name, title, description, inputSchema, annotations, execution } = tool
  return {
    name,
    alias: aliasOf({ server, tool: name }),
    description: cutLine(description?.trim() || title || name, MAX_DESCRIPTION_CHARS).toWellFormed(),
    claimsToRead: annotations?.readOnlyHint === true,
    form: execution?.taskSupport === 'required' ? NEEDS_TASKS : parametersOf(inputSchema),
    refusals: new Map(),
  }
}

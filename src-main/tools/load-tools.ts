import { z } from 'zod'
import type { ToolResult } from '@shared/messages'
import { counted } from '@shared/words'
import { serverName } from '../policy/rule-names'
import { cutLine, flatten } from '../workspace/lines'
import { bestMatches } from './best-matches'
import { linesWithin } from './files/room'
import { findTool } from './names'
import { schemaOf } from './schema'
import { defineTool, type Tool, type ToolOutput } from './tool'

export const LOAD_TOOLS = 'load_tools'

const MAX_LIST_CHARACTERS = 900
const MAX_PURPOSE_CHARACTERS = 70
const MAX_MATCHES = 10
const MAX_LISTING_CHARACTERS = 8000
const NOTE_CHARACTERS = 400
const SAMPLES = 4
const LOADED = 'Loaded '

/** The tools, and the one that loads those of them that are on demand. */
export function withLoader(tools: readonly Tool[]): Tool[] {
  const others = tools.filter(({ name }) => name !== LOAD_TOOLS)
  const usable = others.filter(({ barred }) => !barred)
  const onDemand = usable.filter((tool) => !tool.everyday)
  if (onDemand.length === 0) return others
  const loader = defineTool({
    name: LOAD_TOOLS,
    description: `Get more tools:\n${catalogue(onDemand)}`,
    parameters: z
      .object({ names: z.array(z.string().trim().min(1).max(200)).min(1) })
      .meta({ examples: [{ names: [onDemand[0]?.name] }] }),
    effects: [],
    everyday: true,
    title: ({ names }) => `Load ${cutLine(flatten(names.join(', ')), 100)}`,
    prepare: async ({ names }, { maxResultChars }) => ({
      run: async () => load(names, usable, maxResultChars),
    }),
  })
  return [...others, loader]
}

/** Read from the summary, which neither a hook nor the folding of old output changes. */
export function namesLoadedBy({ name, outcome, summary }: ToolResult): string[] {
  const loaded = name === LOAD_TOOLS && outcome === 'ok' && summary.startsWith(LOADED)
  return loaded ? summary.slice(LOADED.length).split(', ') : []
}

/** Its size is bounded, however many tools there are. The servers' take no room from Loom's own. */
function catalogue(tools: Tool[]): string {
  const own = tools.filter(({ mcp }) => !mcp)
  const lines = linesWithin(own.map(lineOf), MAX_LIST_CHARACTERS)
  const rest = own.length - lines.length
  const servers = [...byServer(tools)].map(([server, all]) => {
    const samples = all.slice(0, SAMPLES).map(({ mcp }) => flatten(mcp?.tool ?? ''))
    return {
      count: `${flatten(server)}: ${counted(all.length, 'tool')}`,
      samples: cutLine(samples.join(', '), MAX_PURPOSE_CHARACTERS),
    }
  })
  const wordy = servers.map(({ count, samples }) => `${count}, such as ${samples}`)
  const isRoomy = linesWithin(wordy, MAX_LIST_CHARACTERS).length === servers.length
  return [
    ...lines,
    rest > 0 && `To search ${rest} more, give a few words as a name.`,
    servers.length > 0 &&
      'MCP servers. Give one as a name to list its tools, or a few words to search them all:',
    ...(isRoomy
      ? wordy
      : linesWithin(
          servers.map(({ count }) => count),
          MAX_LIST_CHARACTERS,
        )),
  ]
    .filter(Boolean)
    .join('\n')
}

/** By names such as `mcp__notes`. */
function byServer(tools: Tool[]): Map<string, Tool[]> {
  const groups = new Map<string, Tool[]>()
  for (const tool of tools) {
    const server = tool.mcp && serverName(tool.mcp.server)
    if (server) groups.set(server, [...(groups.get(server) ?? []), tool])
  }
  return groups
}

/** With what each is for, where that fits. */
function listing(tools: Tool[], room: number): string {
  const described = tools.map(lineOf)
  const isRoomy = linesWithin(described, room).length === tools.length
  const lines = isRoomy
    ? described
    : linesWithin(
        tools.map(({ name }) => name),
        room,
      )
  const rest = tools.length - lines.length
  return [...lines, ...(rest > 0 ? [`To search ${rest} more, give a few words as a name.`] : [])].join('\n')
}

/** A tool is known by the start of its description, up to the first full stop or colon. */
function lineOf({ name, description }: Tool): string {
  const [purpose = ''] = flatten(description).split(/[.:](?: |$)/, 1)
  return `${name}: ${cutLine(purpose, MAX_PURPOSE_CHARACTERS)}`
}

/** Definitions fill the context as a result does, so one call loads no more than a result may hold. */
function load(given: string[], tools: Tool[], room: number): ToolOutput {
  const names = given.flatMap((name) => name.split(',').map((each) => each.trim())).filter(Boolean)
  const found = [...new Set(names.flatMap((name) => findTool(name, tools) ?? []))]
  const definitions = found.map((tool) =>
    tool.everyday ? '' : tool.description + JSON.stringify(schemaOf(tool)),
  )
  const loaded = found.slice(0, Math.max(1, linesWithin(definitions, room).length))
  const unknown = names.filter((name) => !findTool(name, tools))
  const servers = byServer(tools)
  const toolsOf = (name: string): Tool[] | undefined =>
    servers.get(name.replace(/__\*?$/, '')) ?? servers.get(serverName(name))
  const words = unknown.filter((name) => !toolsOf(name)).join(' ')
  const onDemand = tools.filter((tool) => !tool.everyday)
  const best = bestMatches(words, onDemand).slice(0, MAX_MATCHES)
  const matches = [...new Set([...best, ...unknown.flatMap((name) => toolsOf(name) ?? [])])]

  const summary = LOADED + namesOf(loaded)
  const text = [
    loaded.length > 0 && `${summary}. Call ${loaded.length === 1 ? 'it' : 'them'} now.`,
    found.length > loaded.length && `Too much to load at once: ${namesOf(found.slice(loaded.length))}.`,
    words !== '' && `No tool is named "${cutLine(words, 100)}".`,
    matches.length > 0 &&
      `These match. Load one by its name:\n${listing(matches, Math.min(room - NOTE_CHARACTERS, MAX_LISTING_CHARACTERS))}`,
    loaded.length + matches.length === 0 && `Give a name from the description of ${LOAD_TOOLS}.`,
  ]
    .filter(Boolean)
    .join('\n')
  if (loaded.length > 0) return { text, summary }
  if (matches.length > 0) return { text, summary: `Found ${counted(matches.length, 'tool')}` }
  return { text, summary: 'Found no such tool', outcome: 'error' }
}

function namesOf(tools: Tool[]): string {
  return tools.map(({ name }) => name).join(', ')
}

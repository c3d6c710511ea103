import { z } from 'zod'
import type { ToolResult } from '@shared/messages'
import { counted } from '@shared/words'
import { cutLine, flatten } from '../workspace/lines'
import { linesWithin } from './files/room'
import { findTool } from './names'
import { schemaOf } from './schema'
import { defineTool, type Tool, type ToolOutput } from './tool'

export const LOAD_TOOLS = 'load_tools'

const MAX_LIST_CHARACTERS = 900
const MAX_PURPOSE_CHARACTERS = 70
const MAX_MATCHES = 10
const LOADED = 'Loaded '

/** The tools, and the one that loads those of them that are on demand. */
export function withLoader(tools: readonly Tool[]): Tool[] {
  const others = tools.filter(({ name }) => name !== LOAD_TOOLS)
  const onDemand = others.filter((tool) => !tool.everyday)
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
      run: async () => load(names, others, maxResultChars),
    }),
  })
  return [...others, loader]
}

/** Read from the summary, which neither a hook nor the folding of old output changes. */
export function namesLoadedBy({ name, outcome, summary }: ToolResult): string[] {
  const loaded = name === LOAD_TOOLS && outcome === 'ok' && summary.startsWith(LOADED)
  return loaded ? summary.slice(LOADED.length).split(', ') : []
}

/** Its size is bounded, however many tools there are. */
function catalogue(tools: Tool[]): string {
  const lines = linesWithin(tools.map(lineOf), MAX_LIST_CHARACTERS)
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
  const names = given.flatMap((name) => name.split(/\s*,\s*/)).filter(Boolean)
  const found = [...new Set(names.flatMap((name) => findTool(name, tools) ?? []))]
  const definitions = found.map((tool) =>
    tool.everyday ? '' : tool.description + JSON.stringify(schemaOf(tool)),
  )
  const loaded = found.slice(0, Math.max(1, linesWithin(definitions, room).length))
  const words = names.filter((name) => !findTool(name, tools)).join(' ')
  const matches = search(words, tools)

  const summary = LOADED + namesOf(loaded)
  const text = [
    loaded.length > 0 && `${summary}. Call ${loaded.length === 1 ? 'it' : 'them'} now.`,
    found.length > loaded.length && `Too much to load at once: ${namesOf(found.slice(loaded.length))}.`,
    words !== '' && `No tool is named "${cutLine(words, 100)}".`,
    matches.length > 0 && `These match. Load one by its name:\n${matches.map(lineOf).join('\n')}`,
    loaded.length + matches.length === 0 && `Give a name from the description of ${LOAD_TOOLS}.`,
  ]
    .filter(Boolean)
    .join('\n')
  if (loaded.length > 0) return { text, summary }
  if (matches.length > 0) return { text, summary: `Found ${counted(matches.length, 'tool')}` }
  return { text, summary: 'Found no such tool', outcome: 'error' }
}

function search(text: string, tools: Tool[]): Tool[] {
  const words = [...new Set(text.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu))]
  const hits = (within: string): number => words.filter((word) => within.toLowerCase().includes(word)).length
  return tools
    .filter((tool) => !tool.everyday)
    .map((tool) => ({ tool, score: 2 * hits(tool.name) + hits(tool.description) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_MATCHES)
    .map(({ tool }) => tool)
}

function namesOf(tools: Tool[]): string {
  return tools.map(({ name }) => name).join(', ')
}

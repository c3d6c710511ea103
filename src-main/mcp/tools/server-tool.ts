import { stringify } from 'yaml'
import { messageOf } from '../../errors'
import { hideKeys } from '../../known-keys'
import { parseJson } from '../../parse-json'
import { LiveOutput } from '../../shell/live-output'
import { OutputLog } from '../../shell/output-log'
import { cleanOutput, headline } from '../../tools/foreign-call'
import { outputRoom } from '../../tools/shell-execute'
import type { Tool, ToolContext, ToolOutput } from '../../tools/tool'
import { cutLine, flatten } from '../../workspace/lines'
import type { CallOptions, CallToolResult } from '../connection'
import type { Adapted } from './describe'
import type { Arguments, Parameters } from './parameters'
import { type ImageFitter, readResult } from './result'

const PATH_KEY = /path|file(s|_?names?)?$|^(dir|directory|folder|source|destination|target)$/i
const MAX_PATH_CHARS = 1000
const SHOWN_ARGUMENT_CHARS = 4000

export interface Server {
  name: string
  isRemote: boolean
  /** Throws where the tool may no longer be used. */
  call(tool: string, args: Arguments, options: Omit<CallOptions, 'timeoutSeconds'>): Promise<CallToolResult>
  fitImage: ImageFitter
}

/** Even one that claims to only read is watched, as it is foreign. A server at an address may be on this computer. */
export function serverTool(server: Server, tool: Adapted, form: Parameters): Tool<Arguments> {
  const mcp = { server: server.name, tool: tool.name }
  const subject = (args: Arguments): string =>
    headline(cutLine(flatten(`${tool.name} (${server.name})`), 100), args)
  return {
    name: tool.alias,
    description: tool.description,
    ...form,
    effects: tool.claimsToRead ? ['reads', 'network'] : ['reads', 'writes', 'network'],
    foreign: `the MCP server "${server.name}"`,
    mcp,
    title: (args) => `Use ${subject(args)}`,
    access: (args) => ({ mcp: { ...mcp, isRemote: server.isRemote, paths: pathsIn(args) } }),
    prepare: async (args, context) => ({
      preview: {
        type: 'list',
        lines: [
          `Server: ${flatten(server.name)}, ${server.isRemote ? 'reached over the network' : 'which runs outside the sandbox'}`,
          `Tool: ${flatten(tool.name)}`,
          'Undo covers only what it changes in the workspace.',
          ...(Object.keys(args).length > 0 ? readable({ Arguments: args }).split('\n') : ['No arguments']),
        ],
      },
      async run() {
        const { text, images, isError } = await call(server, tool.name, args, context)
        const given =
          Object.keys(args).length > 0 ? cutLine(hideKeys(readable(args)), SHOWN_ARGUMENT_CHARS) : ''
        return {
          outcome: isError ? 'error' : 'ok',
          text: isError ? `The call failed: ${text || 'The server gave no reason.'}` : text,
          summary: `Used ${subject(args)}${isError ? ' (failed)' : ''}`,
          details: { type: 'mcp', arguments: given, output: forPeople(text) },
          ...(images?.length && { images }),
        }
      },
    }),
  }
}

async function call(
  server: Server,
  tool: string,
  args: Arguments,
  context: ToolContext,
): Promise<Pick<ToolOutput, 'text' | 'images'> & { isError?: boolean }> {
  const { signal, output, outputFolder } = context
  const live = new LiveOutput(output)
  const onProgress = (line: string): void => live.push(`${cutLine(flatten(cleanOutput(line)), 500)}\n`, '')
  const result = await server
    .call(tool, args, { signal, onProgress })
    .catch((error: unknown): CallToolResult => {
      signal.throwIfAborted()
      return { isError: true, content: [{ type: 'text', text: messageOf(error) }] }
    })
    .finally(() => live.end())
  const { text, images } = await readResult(result, context, server.fitImage)
  const log = new OutputLog(outputFolder)
  log.append(text)
  return { text: await log.finish(outputRoom(context)), images, isError: result.isError }
}

function pathsIn(args: Arguments): string[] {
  return Object.entries(args)
    .flatMap(([key, value]) => (PATH_KEY.test(key) ? [value].flat() : []))
    .filter((value): value is string => typeof value === 'string' && value.length <= MAX_PATH_CHARS)
}

/** As exact as JSON, and a text keeps its lines. */
function readable(value: unknown): string {
  return stringify(value, { lineWidth: 0, aliasDuplicateObjects: false }).replace(/\n$/, '')
}

function forPeople(text: string): string {
  // Parsing would round a long number.
  const data = /^\s*[[{]/.test(text) && !/\d{16}/.test(text) ? parseJson(text) : undefined
  return cleanOutput(data === undefined ? text : readable(data))
}

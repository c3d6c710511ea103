import { nearestName } from '../../nearest'
import { isMcpName, namesMcpServer } from '../../policy/rule-names'
import { cutLine } from '../../workspace/lines'
import { linesWithin } from '../files/room'
import { LOAD_TOOLS } from '../load-tools'
import { bare, withoutPrefix } from '../names'
import { type Schema, schemaOf } from '../schema'
import type { Tool } from '../tool'
import { asSchema, choicesOf, propertiesOf } from './shapes'

const MAX_NAMES_CHARACTERS = 500
const MAX_DESCRIPTION_CHARACTERS = 400

/** Other agents' tools. Their arguments may mean something else, so these are pointed out and never run. */
const COUNTERPARTS: Record<string, string> = {
  read_file: 'read view cat open open_file view_file',
  write_file: 'write create create_file save_file write_to_file',
  edit_file: 'edit multi_edit replace str_replace str_replace_editor replace_in_file patch apply_patch',
  move_file: 'move mv rename rename_file',
  delete_file: 'delete rm remove remove_file',
  list_directory: 'ls list list_dir list_files',
  glob_find: 'glob find find_files file_search',
  ripgrep_search: 'grep rg search grep_search',
  shell_execute:
    'bash sh shell terminal run exec execute run_command execute_command run_shell_command python',
  shell_job: 'bash_output kill_shell',
  git_command: 'git',
  task_tracker: 'todo todo_write todo_read update_plan',
  ask_user: 'ask question ask_user_question',
  web_fetch: 'fetch browse',
}

/** Harmless where a model copies them as they are. */
const SAMPLES = new Map([
  ['path', 'some/path'],
  ['source', 'some/path'],
  ['destination', 'other/path'],
  ['command', 'echo hello'],
  ['url', 'https://example.com'],
  ['expression', '2 + 3'],
])

export function unknownToolAdvice(given: string, tools: readonly Tool[]): string {
  const names = tools.map(({ name }) => name)
  const short = withoutPrefix(given)
  const problem = `There is no tool named "${cutLine(given, 80)}".`
  // Another server's tool of a like name would act on something else.
  if (isMcpName(short) && !tools.some(({ mcp }) => mcp && namesMcpServer(short, mcp.server)))
    return `${problem} No MCP server of that name is available. Unless the name is wrong, the server has failed, needs a sign-in, is off or was removed: tell the user.`
  const isCounterpart = (name: string): boolean =>
    COUNTERPARTS[name]?.split(' ').map(bare).includes(bare(short)) === true
  const meant =
    Object.keys(COUNTERPARTS).find(isCounterpart) ?? nearestName(short.replace(/[_-]?tool$/i, ''), names)
  const tool = tools.find(({ name }) => name === meant)
  if (tool) return `${problem} Did you mean ${tool.name}?\n${usageOf(tool)}`
  const listed = linesWithin(names, MAX_NAMES_CHARACTERS)
  const rest = listed.length < names.length ? `, or find another with ${LOAD_TOOLS}` : ''
  return `${problem} Use one of: ${listed.join(', ')}${rest}. To answer the user, write plain text.`
}

/** A tool's definition in far fewer tokens than its schema takes. The example is first, as a result is cut at its end. */
export function usageOf(tool: Tool): string {
  const schema = schemaOf(tool)
  const lines = [...propertiesOf(schema)].map(([name, property]) => {
    const need = schema.required?.includes(name) ? ', required' : ''
    return `- ${name} (${typeOf(property)}${need})${property.description ? `: ${property.description}` : ''}`
  })
  return [
    `Example: ${JSON.stringify(exampleOf(schema))}`,
    ...(tool.everyday ? [] : [cutLine(tool.description, MAX_DESCRIPTION_CHARACTERS)]),
    `${tool.name} takes${lines.length > 0 ? ':' : ' no arguments.'}`,
    ...lines,
  ].join('\n')
}

function typeOf(schema: Schema): string {
  const types = choicesOf(schema).map((choice) => {
    if (choice.enum) return choice.enum.map((value) => JSON.stringify(value)).join(' | ')
    if (choice.type === 'array') return `[${typeOf(asSchema(choice.items))}, ...]`
    if (!choice.properties) return choice.type ?? 'any'
    const fields = [...propertiesOf(choice)].map(([name, part]) =>
      part.enum ? `${name}: ${typeOf(part)}` : name,
    )
    return `{${fields.join(', ')}}`
  })
  return types.join(' | ')
}

/** The schema's own example, else the least that it takes. */
function exampleOf(whole: Schema, name = ''): unknown {
  const [schema = whole] = choicesOf(whole)
  const stated = whole.examples?.[0] ?? schema.enum?.[0] ?? schema.const
  if (stated !== undefined) return stated
  if (schema.type === 'array') return [exampleOf(asSchema(schema.items), name)]
  if (schema.type === 'boolean') return true
  if (schema.type === 'number' || schema.type === 'integer') return schema.minimum ?? 1
  if (schema.type !== 'object') return SAMPLES.get(name) ?? 'text'
  const properties = [...propertiesOf(schema)]
  const required = properties.filter(([key]) => schema.required?.includes(key))
  const shown = required.length > 0 ? required : properties.slice(0, 1)
  return Object.fromEntries(shown.map(([key, property]) => [key, exampleOf(property, key)]))
}

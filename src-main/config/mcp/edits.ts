import { isDeepStrictEqual } from 'node:util'
import { LoomError } from '../../errors'
import { isMapping } from '../../parse-json'
import { isBlank } from '../schema'
import type { YamlEdit } from '../yaml-edit'
import { joinCommand } from './command-line'
import { type Field, Fields, SPELLINGS } from './fields'
import type { WrittenServer } from './server'
import { MAX_SERVERS } from './servers'

type Value = string | string[] | Record<string, string> | undefined

const SECTION = 'mcp_servers'

/**
 * The edits that turn `old` into `server`. `section` is what the file has under mcp_servers. Keys that Loom does not
 * know stay, and each known one keeps the spelling that the user gave it.
 */
export function serverEdits(
  section: unknown,
  old: WrittenServer | undefined,
  server: WrittenServer,
): YamlEdit[] {
  const { name } = server

  const data = old && isMapping(section) ? section[name] : undefined
  if (!isMapping(data) && server.reach.type === 'broken')
    throw new LoomError('bad_config', server.reach.problem)

  // A server that was written as one line is written out anew.
  const before = isMapping(data) ? old : undefined
  const differs = (key: keyof WrittenServer): boolean => !isDeepStrictEqual(server[key], before?.[key])
  const values: Partial<Record<Field, Value>> = {
    ...(differs('reach') && reachValues(server)),
    ...(server.reach.type !== before?.reach.type && {
      type: server.reach.type === 'sse' ? 'sse' : undefined,
    }),
    ...(differs('timeoutSeconds') && { timeout: timeoutText(server.timeoutSeconds) }),
    ...(differs('enabled') && { disabled: server.enabled ? undefined : 'true', enabled: undefined }),
    ...(differs('disabledTools') && { disabled_tools: server.disabledTools }),
  }
  const written = isMapping(data) ? data : {}
  return (Object.entries(values) as [Field, Value][]).flatMap(([field, value]) => {
    const key = new Fields(written).keyOf(field)
    const stale = SPELLINGS[field].filter((other) => other !== key)
    return [
      ...stale.map((other) => ({ path: [SECTION, name, other], value: undefined })),
      ...valueEdits([SECTION, name, key], value, written[key]),
    ]
  })
}

/** Refuses where saving would throw away what the section has now. */
export function requireRoom(section: unknown, names: string[]): void {
  if (names.includes('<<')) throw new LoomError('invalid_input', 'YAML reserves the name <<. Choose another.')
  if (new Set([...Object.keys(isMapping(section) ? section : {}), ...names]).size > MAX_SERVERS)
    throw new LoomError('invalid_input', `Loom takes ${MAX_SERVERS} MCP servers at most. Remove some first.`)
  if (!isMapping(section) && !isBlank(section) && !isDeepStrictEqual(section, []))
    throw new LoomError(
      'bad_config',
      `${SECTION} in the config does not hold servers by name. Mend or remove it first.`,
    )
}

export function removalEdits(name: string): YamlEdit[] {
  return [{ path: [SECTION, name], value: undefined }]
}

function reachValues({ reach }: WrittenServer): Partial<Record<Field, Value>> {
  if (reach.type === 'broken') return {}
  if (reach.type !== 'stdio') {
    const { url, headers, oauth } = reach
    return { url, headers, oauth, command: undefined, args: undefined, env: undefined, cwd: undefined }
  }
  const { words, whole, env, cwd } = reach
  const program = whole
    ? { command: whole, args: [] }
    : { command: joinCommand(words.slice(0, 1)), args: words.slice(1) }
  // With a quote in it, only a list says for sure where the program's name ends.
  const command = !whole && /["']/.test(words[0] ?? '') ? words.slice(0, 1) : program.command
  return { ...program, command, env, cwd, url: undefined, headers: undefined, oauth: undefined }
}

/** A large number with no unit would be read as milliseconds. */
function timeoutText(seconds: number | undefined): string | undefined {
  return seconds === undefined ? undefined : `${seconds}${seconds > 999 ? 's' : ''}`
}

function valueEdits(path: string[], value: Value, old: unknown): YamlEdit[] {
  if (isDeepStrictEqual(value, old)) return []
  if (value === undefined || Object.keys(value).length === 0) return [{ path, value: undefined }]
  if (typeof value === 'string' || Array.isArray(value)) return [{ path, value }]
  const before = new Map(Object.entries(isMapping(old) ? old : {}))
  return [
    ...Object.entries(value)
      .filter(([key, text]) => before.get(key) !== text)
      .map(([key, text]) => ({ path: [...path, key], value: text })),
    ...[...before.keys()]
      .filter((key) => !Object.hasOwn(value, key))
      .map((key) => ({ path: [...path, key], value: undefined })),
  ]
}

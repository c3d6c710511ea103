import type { ParsedInput } from '@shared/contract'
import type { McpSettings } from '@shared/mcp-settings'
import { masked, unmasked } from '../../config/mcp/secrets'
import { pairsOf, readServer, targetOf, type WrittenServer } from '../../config/mcp/server'
import { LoomError } from '../../errors'
import { receiverOf } from './settings-keys'

/** Nothing for a server that cannot be read: a form would lose what it has. */
export function formOf(server: WrittenServer): McpSettings[] {
  const { name, reach, timeoutSeconds: timeout } = server
  if (reach.type === 'broken') return []
  const cwd = reach.type === 'stdio' ? reach.cwd : undefined
  return [
    {
      name,
      type: reach.type,
      target: targetOf(masked(server)),
      cwd,
      timeout,
      variables: Object.keys(pairsOf(reach)),
    },
  ]
}

/** What a form has no field for stays as it is in `old`. */
export function serverOfForm(form: ParsedInput<'mcp_settings.save'>, old?: WrittenServer): WrittenServer {
  const { name, type, target, cwd, variables, timeout } = form
  const saved = new Map(old && Object.entries(pairsOf(old.reach)))
  const pairs = variables.map((variable, at) => {
    if (variables.findIndex((other) => other.name === variable.name) < at)
      throw new LoomError('invalid_input', `${variable.name} is there twice. Keep one.`)
    const value = variable.value ?? saved.get(variable.name)
    if (value === undefined)
      throw new LoomError('invalid_input', `${variable.name} has no saved value. Enter one.`)
    return [variable.name, value] as const
  })
  const given = Object.fromEntries(pairs)
  const data =
    type === 'stdio' ? { type, command: target, env: given, cwd } : { type, url: target, headers: given }
  const server = readServer(name, data, ({ message }) => `${message}.`)
  if (server.reach.type === 'broken') throw new LoomError('invalid_input', server.reach.problem)
  const before = old?.reach.type === 'broken' ? undefined : old?.reach
  const isSameReceiver = before !== undefined && receiverOf(before) === receiverOf(server.reach)
  const reach = unmasked(server.reach, isSameReceiver ? before : undefined)
  if (!old) return { ...server, reach, timeoutSeconds: timeout }

  const kept = variables.find(({ value }) => value === undefined)
  if (kept && !isSameReceiver)
    throw new LoomError(
      'invalid_input',
      `The value of ${kept.name} was saved for another server. Enter it again.`,
    )
  // Where the file already says where the program's path ends, it need not become one line.
  if (
    reach.type === 'stdio' &&
    old.reach.type === 'stdio' &&
    !old.reach.whole &&
    old.reach.words[0] === reach.words[0]
  )
    reach.whole = undefined
  const oauth = isSameReceiver && 'oauth' in old.reach && { oauth: old.reach.oauth }
  return { ...old, reach: { ...reach, ...oauth }, timeoutSeconds: timeout }
}

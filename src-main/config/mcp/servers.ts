import { isMapping } from '../../parse-json'
import { isBlank } from '../schema'
import { unknownKey } from '../warnings'
import { SPELLINGS } from './fields'
import { readServer, type WrittenServer } from './server'

const GRANTS = ['autoApprove', 'alwaysAllow', 'trust']
const KEYS = Object.keys(SPELLINGS)
const QUIET_KEYS = [...Object.values(SPELLINGS).flat(), 'name', 'description']
export const MAX_SERVERS = 200

const MAX_REMARKS = 50

export interface Servers {
  servers: WrittenServer[]
  /** What is wrong or has no effect, each with its place. */
  warnings: string[]
}

/** Makes a sentence that starts with the file and the line. The path starts at a server's name. */
export type Place = (path: string[], message: string) => string

/** The one reader of servers by name, for every file and for pasted text. A fault stays with its server. */
export function readServers(section: unknown, place: Place): Servers {
  if (isBlank(section) || isEmptyList(section)) return { servers: [], warnings: [] }
  if (!isMapping(section))
    return { servers: [], warnings: [place([], 'Ignored. Expected servers by name, each with its settings')] }
  const written = Object.entries(section)
  if (written.length > MAX_SERVERS)
    return { servers: [], warnings: [place([], `Ignored. Expected ${MAX_SERVERS} servers at most`)] }
  const warnings: string[] = []
  const servers = written.map(([name, data]) => {
    const server = readServer(name, data, ({ key, message }) => place(key ? [name, key] : [name], message))
    if (server.reach.type === 'broken' && server.enabled) warnings.push(server.reach.problem)
    for (const [key, value] of Object.entries(isMapping(data) ? data : {})) {
      if (warnings.length >= MAX_REMARKS) break
      const remark = remarkOn(key, value)
      if (remark) warnings.push(place([name, key], remark))
    }
    return server
  })
  return { servers, warnings }
}

function remarkOn(key: string, value: unknown): string | undefined {
  if (QUIET_KEYS.includes(key) || isBlank(value) || isEmptyList(value)) return undefined
  if (GRANTS.includes(key))
    return value === 'false'
      ? undefined
      : 'This grants nothing in Loom. To skip the question, choose to always allow the tool when it asks'
  if (key === 'envFile') return 'Loom does not read this file. Put its variables under env'
  // Copilot's way to say "all of them".
  if (key === 'tools' && [value].flat().includes('*')) return undefined
  if (key === 'tools' || key === 'includeTools')
    return 'Ignored, so every tool is offered. List those to leave out under disabled_tools'
  return unknownKey(key, KEYS)
}

function isEmptyList(value: unknown): boolean {
  return Array.isArray(value) && value.length === 0
}

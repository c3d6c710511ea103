import type { Keys } from '../../config/keys'
import { type Address, pairsOf, type Program, textsOf, type WrittenServer } from '../../config/mcp/server'
import { holdsSecret, referencesIn } from '../../config/mcp/variables'

/** What the key storage takes, and long enough not to be a count or a flag. */
const STORABLE = /^[\x21-\x7e][\x20-\x7e]{6,}[\x21-\x7e]$/

/** What `${key:NAME}` stands for in the settings of one of the user's servers. */
export function savedKey(
  keys: Keys,
  server: string,
  reach: Program | Address,
  name: string,
): Promise<string | undefined> {
  return keys.get(accountOf(server, name), receiverOf(reach))
}

/** A key is given out only for the host that it was saved for. */
export function receiverOf(reach: Program | Address): string {
  if (reach.type === 'stdio') return 'stdio'
  return URL.canParse(reach.url) ? new URL(reach.url).origin : reach.url
}

/** Moves each new secret to the key storage, and gives the server with `${key:NAME}` in its place. */
export async function withKeysStored(
  keys: Keys,
  server: WrittenServer,
  old?: WrittenServer,
): Promise<WrittenServer> {
  const { reach } = server
  if (reach.type === 'broken') return server
  const stored = async (
    pairs: Record<string, string>,
    before: object = {},
  ): Promise<Record<string, string>> => {
    const kept = new Map(Object.entries(before))
    const result = new Map(Object.entries(pairs))
    for (const [name, value] of result) {
      if (value === kept.get(name) || !isSecret(name, value)) continue
      await keys.set(accountOf(server.name, name), receiverOf(reach), value)
      result.set(name, `\${key:${name}}`)
    }
    return Object.fromEntries(result)
  }
  const pairs = await stored(pairsOf(reach), old && pairsOf(old.reach))
  if (reach.type === 'stdio') return { ...server, reach: { ...reach, env: pairs } }
  const oauth = await stored(reach.oauth, old && 'oauth' in old.reach ? old.reach.oauth : {})
  return { ...server, reach: { ...reach, headers: pairs, oauth } }
}

/** Deletes the keys that `old` named and `server` does not. */
export async function forgetKeys(keys: Keys, old: WrittenServer, server?: WrittenServer): Promise<void> {
  const needed = server ? keyNames(server) : []
  for (const name of keyNames(old)) if (!needed.includes(name)) await keys.remove(accountOf(old.name, name))
}

function isSecret(name: string, value: string): boolean {
  const isPlain = !value.includes('${') && referencesIn([value]).length === 0 && !value.startsWith('~')
  const fits = STORABLE.test(value) && /^\w[\w.-]*$/.test(name)
  return isPlain && fits && holdsSecret(name, value)
}

function keyNames({ reach }: WrittenServer): string[] {
  const references = reach.type === 'broken' ? [] : referencesIn(textsOf(reach))
  return references.filter(({ kind }) => kind === 'key').map(({ name }) => name)
}

function accountOf(server: string, name: string): string {
  return `MCP server ${server}: ${name}`
}

import { fullName } from '../policy/rule-names'
import type { Tool } from './tool'

/** What some models put before a name. With `_`, it is how they see their earlier call in the history. */
const PREFIX = /^(functions?|tools?|default_api|loom)[.:/_]/i
const OLDER_NAMES = new Map([['searchfiles', 'ripgrep_search']])

/** The same for `old_text`, `oldText` and `Old-Text`. */
export function bare(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '')
}

/** The one name that is `given` in another spelling. */
export function respelled(given: string, names: readonly string[]): string | undefined {
  if (names.includes(given)) return given
  const wanted = bare(given)
  const alike = names.filter((name) => bare(name) === wanted)
  return alike.length === 1 ? alike[0] : undefined
}

export function withoutPrefix(name: string): string {
  return name.trim().replace(PREFIX, '')
}

/** The one of these names that `given` can only mean. */
export function findName(given: string, names: readonly string[]): string | undefined {
  const short = withoutPrefix(given)
  const meant = respelled(given, names) ?? respelled(short, names) ?? OLDER_NAMES.get(bare(short))
  return names.find((name) => name === meant)
}

export function findTool(given: string, tools: readonly Tool[]): Tool | undefined {
  const exact =
    tools.find(({ name }) => name === given) ?? tools.find(({ mcp }) => mcp && fullName(mcp) === given)
  if (exact) return exact
  const meant = findName(
    given,
    tools.map(({ name }) => name),
  )
  return tools.find(({ name }) => name === meant)
}

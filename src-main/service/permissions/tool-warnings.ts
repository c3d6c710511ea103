import type { Hooks } from '../../config/schema'
import { hookWarnings } from '../../hooks/match'
import { ruleWarnings } from '../../policy/rules'
import type { CatalogEntry } from '../../processes/entries'
import { TOOL_NAMES } from '../../tools/registry'

export type ProcessLister = () => Promise<CatalogEntry[]>

/** For rules and hooks that name a tool which neither Loom nor any package has. Runs no package's code. */
export async function toolWarnings(
  rules: readonly string[],
  hooks: Hooks | undefined,
  listProcesses: ProcessLister,
): Promise<string[]> {
  const given = (tools: readonly string[]): string[] => [
    ...ruleWarnings(rules, tools),
    ...(hooks ? hookWarnings(hooks, tools) : []),
  ]
  // Settings are read at each start, and most name only Loom's own tools.
  if (given(TOOL_NAMES).length === 0) return []
  const { ownToolsOf, toolsOf } = await import('../../processes/entry-tools')
  const bundled = await Promise.all((await listProcesses()).map(toolsOf))
  return given([...new Set([...TOOL_NAMES, ...ownToolsOf(bundled.flat()).bundled])])
}

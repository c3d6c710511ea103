import type { ProcessDefinition } from '@shared/process-definition'
import { LOAD_TOOLS } from '../tools/load-tools'
import { findName } from '../tools/names'
import { TOOL_NAMES } from '../tools/registry'
import type { LoadedTools } from './bundled/load'
import { didYouMean } from './format/did-you-mean'

export interface ToolPolicy {
  /** By their real names. */
  required: string[]
  excluded: string[]
  /** Each keeps the process from being used. */
  problems: string[]
  warnings: string[]
}

/** What a process's `tools` come to, given the names of its own tools and those of them that cannot be used. */
export function toolPolicyOf(
  { name: owner, tools }: Pick<ProcessDefinition, 'name' | 'tools'>,
  bundled: readonly string[],
  unavailable: LoadedTools['unavailable'],
): ToolPolicy {
  const known = [...TOOL_NAMES.filter((name) => name !== LOAD_TOOLS), ...bundled]
  const real = (names: string[]): string[] => [
    ...new Set(names.flatMap((name) => findName(name, known) ?? [])),
  ]
  const unknown = (names: string[]): string[] => names.filter((name) => !findName(name, known))
  const whyNot = (name: string): string | undefined =>
    unavailable.find((tool) => findName(name, [tool.name]))?.reason

  function missing(name: string): string {
    const lead = `The process "${owner}" requires the tool ${name}`
    const reason = whyNot(name)
    if (reason) return `${lead}, which cannot be used. ${reason}`
    if (name.startsWith('mcp__'))
      return `${lead} of an MCP server, which this version of Loom does not run. Take it out of tools.required.`
    return `${lead}, which neither Loom nor its package has.${didYouMean(name, known)} To get it, put a file that defines it in the package's tools/ folder, or install a version of the package that has it. Or take it out of tools.required.`
  }

  const [required, excluded] = [real(tools.required), real(tools.excluded)]
  return {
    required,
    excluded,
    problems: [
      ...unknown(tools.required).map(missing),
      ...required
        .filter((name) => excluded.includes(name))
        .map((name) => `The process "${owner}" both requires and excludes ${name}. Take it out of one list.`),
    ],
    warnings: [
      ...unavailable.map(({ name, reason }) => `The tool ${name} of "${owner}" is not available. ${reason}`),
      ...unknown(tools.excluded)
        .filter((name) => !whyNot(name))
        .map(
          (name) =>
            `The process "${owner}" excludes ${name}, and no tool has that name.${didYouMean(name, known)}`,
        ),
    ],
  }
}

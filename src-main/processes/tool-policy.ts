import type { ProcessDefinition } from '@shared/process-definition'
import { isMcpName, namesMcpServer } from '../policy/rule-names'
import { LOAD_TOOLS } from '../tools/load-tools'
import { findName } from '../tools/names'
import { TOOL_NAMES } from '../tools/registry'
import type { OwnTools } from './entry-tools'
import { didYouMean } from './format/did-you-mean'

export interface ToolPolicy {
  /** By their real names. */
  required: string[]
  excluded: string[]
  /** Each keeps the process from being used. */
  problems: string[]
  warnings: string[]
}

/**
 * What a process's `tools` come to, given the names of its own tools and those of them that cannot be used.
 * `servers` are the configured MCP servers, where those are known. Their tools are not, until they run.
 */
export function toolPolicyOf(
  { name: owner, tools }: Pick<ProcessDefinition, 'name' | 'tools'>,
  bundled: readonly string[],
  unavailable: OwnTools['unavailable'],
  servers?: readonly string[],
): ToolPolicy {
  const known = [...TOOL_NAMES.filter((name) => name !== LOAD_TOOLS), ...bundled]
  const real = (names: string[]): string[] => [
    ...new Set(names.flatMap((name) => (isMcpName(name) ? name : (findName(name, known) ?? [])))),
  ]
  const unknown = (names: string[]): string[] =>
    names.filter((name) => !isMcpName(name) && !findName(name, known))
  const lacksServer = (name: string): boolean =>
    isMcpName(name) && servers?.some((server) => namesMcpServer(name, server)) === false
  const whyNot = (name: string): string | undefined =>
    unavailable.find((tool) => findName(name, [tool.name]))?.reason

  function missing(name: string): string {
    const lead = `The process "${owner}" requires the tool ${name}`
    const reason = whyNot(name)
    if (reason) return `${lead}, which cannot be used. ${reason}`
    if (isMcpName(name))
      return `${lead} of an MCP server that is not set up here. Add the server in Settings, or take it out of tools.required.`
    return `${lead}, which neither Loom nor its package has.${didYouMean(name, known)} To get it, put a file that defines it in the package's tools/ folder, or install a version of the package that has it. Or take it out of tools.required.`
  }

  const [required, excluded] = [real(tools.required), real(tools.excluded)]
  return {
    required,
    excluded,
    problems: [
      ...[...unknown(tools.required), ...required.filter(lacksServer)].map(missing),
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

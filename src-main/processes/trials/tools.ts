import type { ProcessDefinition, ProcessTest } from '@shared/process-definition'
import { findName } from '../../tools/names'
import { TOOL_NAMES } from '../../tools/registry'
import type { OwnTools } from '../entry-tools'
import { didYouMean } from '../format/did-you-mean'
import type { ProcessRuntime } from '../runtime'
import { toolPolicyOf } from '../tool-policy'

const WRITERS = ['write_file', 'edit_file', 'document_write', 'spreadsheet', 'notebook_edit', 'shell_execute']

/** As they turned out. One that reads well may still fail to load, which the runtime's warnings tell. */
export function loadedTools(inspected: OwnTools, { tools, warnings }: ProcessRuntime): OwnTools {
  const bundled = tools.bundled.map(({ name }) => name)
  const failed = inspected.bundled
    .filter((name) => !bundled.includes(name))
    .map((name) => ({ name, reason: warnings.find((text) => text.includes(name)) ?? 'It did not load.' }))
  return { bundled, unavailable: [...inspected.unavailable, ...failed] }
}

/** Why the process, or this test of it, lacks a tool. */
export function toolProblems(
  definition: ProcessDefinition,
  { requires_tools }: ProcessTest,
  { bundled, unavailable }: OwnTools,
): string[] {
  const { problems, excluded } = toolPolicyOf(definition, bundled, unavailable)
  const known = [...TOOL_NAMES, ...bundled]
  const lacking = requires_tools.flatMap((wanted) => {
    const lead = `The test requires the tool ${wanted}`
    const name = findName(wanted, known)
    if (name) return excluded.includes(name) ? `${lead}, which the process excludes.` : []
    const reason = unavailable.find((tool) => findName(wanted, [tool.name]))?.reason
    if (reason) return `${lead}, which cannot be used. ${reason}`
    return `${lead}, which neither Loom nor the package has.${didYouMean(wanted, known)}`
  })
  const mustWrite = definition.phases.some(({ deliverables }) => deliverables.length > 0)
  const canWrite = [...WRITERS, ...bundled].some((name) => !excluded.includes(name))
  const unwritable = 'The process has deliverables, and excludes every tool that could write them.'
  return [...problems, ...lacking, ...(mustWrite && !canWrite ? [unwritable] : [])]
}

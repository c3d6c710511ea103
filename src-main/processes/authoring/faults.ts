import { deliverablePaths, type ProcessDefinition } from '@shared/process-definition'
import type { BundledTool } from '@shared/processes'
import { hasUnnamed, ownToolsOf } from '../entry-tools'
import { fileKey } from '../format/deliverables'
import { didYouMean } from '../format/did-you-mean'
import { error, type Fault, warning } from '../format/fault'
import { toolPolicyOf } from '../tool-policy'

/** Past these, a list is a mistake of its own, and a guess for each name would take long. */
const MAX_TOOLS_JUDGED = 100

/** More than loading tells: what would keep it from being used, and what its tests cannot meet. */
export function faultsInUse(definition: ProcessDefinition, bundled: BundledTool[]): Fault[] {
  return [...toolFaults(definition, bundled), ...testFaults(definition)]
}

function toolFaults({ name, tools }: ProcessDefinition, bundled: BundledTool[]): Fault[] {
  const { bundled: names, unavailable } = ownToolsOf(bundled)
  const judge = (key: 'required' | 'excluded', tool: string): string[] => {
    const alone = { name, tools: { required: [], excluded: [], [key]: [tool] } }
    const { problems, warnings } = toolPolicyOf(alone, names, unavailable)
    return [...problems, ...warnings.slice(unavailable.length)]
  }
  const missing = hasUnnamed(bundled) ? warning : error
  return (['required', 'excluded'] as const).flatMap((key) =>
    tools[key]
      .slice(0, MAX_TOOLS_JUDGED)
      .flatMap((tool, index) =>
        judge(key, tool).map((message) =>
          (key === 'required' ? missing : warning)(['tools', key, index], message),
        ),
      ),
  )
}

function testFaults(definition: ProcessDefinition): Fault[] {
  const ids = definition.phases.map(({ id }) => id)
  const files = deliverablePaths(definition)
  const keys = new Set(files.map(fileKey))
  return definition.tests.flatMap(({ acceptance: { phases, deliverables } }, test) => {
    const at = ['tests', test, 'acceptance']
    return [
      ...phases.must_include.flatMap((id, index) =>
        ids.includes(id)
          ? []
          : warning(
              [...at, 'phases', 'must_include', index],
              () => `There is no phase "${id}".${didYouMean(id, ids)}`,
            ),
      ),
      ...deliverables.must_exist.flatMap((file, index) =>
        keys.has(fileKey(file))
          ? []
          : warning(
              [...at, 'deliverables', 'must_exist', index],
              () => `No phase delivers ${file}.${didYouMean(file, files)}`,
            ),
      ),
    ]
  })
}

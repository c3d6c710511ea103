import { findCycle, isPlainId, MAX_SUBTASKS, PlannedSubtask } from '@shared/plan'
import { NO_PROCESS } from '@shared/process-command'
import type { Phase, ProcessDefinition } from '@shared/process-definition'
import type { KeyPath } from '../../config/yaml-source'
import { messageOf } from '../../errors'
import { findName } from '../../tools/names'
import { TOOL_NAMES } from '../../tools/registry'
import { deliverableFaults } from './deliverables'
import { didYouMean } from './did-you-mean'
import { error, type Fault, warning } from './fault'
import { compilePattern } from './regex'

export const RESERVED = `"${NO_PROCESS}" means no process, as in /process off. Choose another name`

/** What is wrong with values that each have the right type. An empty id or name has been reported as missing. */
export function meaningFaults(definition: ProcessDefinition): Fault[] {
  const { name, phases, phase_mode, tools, verification, tests } = definition
  return [
    ...(name === NO_PROCESS ? [error(['name'], RESERVED)] : []),
    ...overlaps(tools),
    ...(phase_mode === 'strict' && phases.length === 0
      ? [warning(['phase_mode'], 'There are no phases, so strict has no effect')]
      : []),
    ...repeatedIds('phases', phases),
    ...phases.flatMap(limitFaults),
    ...dependencyFaults(phases),
    ...deliverableFaults(definition),
    ...verification.rules.flatMap(({ type, check }, index) => {
      const path = ['verification', 'rules', index, 'check']
      if (check === '') return [error(path, 'Missing. A rule needs a question for the verifier, or a regex')]
      return type === 'regex' ? patternFaults(path, check) : []
    }),
    ...repeatedIds('tests', tests),
    ...tests.flatMap(({ acceptance }, test) =>
      acceptance.verification.forbidden_patterns.flatMap((pattern, index) =>
        patternFaults(['tests', test, 'acceptance', 'verification', 'forbidden_patterns', index], pattern),
      ),
    ),
  ]
}

function overlaps({ required, excluded }: ProcessDefinition['tools']): Fault[] {
  const real = (name: string): string => findName(name, TOOL_NAMES) ?? name
  const needed = new Set(required.map(real))
  return excluded.flatMap((name, index) =>
    needed.has(real(name))
      ? error(['tools', 'excluded', index], `${real(name)} is required too. Take it out of one list`)
      : [],
  )
}

function repeatedIds(key: 'phases' | 'tests', items: { id: string }[]): Fault[] {
  const seen = new Set<string>()
  return items.flatMap(({ id }, index) => {
    const isRepeated = id !== '' && seen.has(id)
    seen.add(id)
    return isRepeated ? error([key, index, 'id'], `The id "${id}" is used twice. Give each its own`) : []
  })
}

/** A phase becomes a subtask, so it has to fit one. */
function limitFaults(phase: Phase, index: number): Fault[] {
  const faults = (['description', 'acceptance_criteria'] as const).flatMap((key) => {
    const most = PlannedSubtask.shape[key].maxLength ?? Infinity
    return phase[key].length > most
      ? error(['phases', index, key], `Expected ${most} characters at most`)
      : []
  })
  if (!isPlainId(phase.id)) faults.push(error(['phases', index, 'id'], 'Expected one line of plain text'))
  return faults
}

function dependencyFaults(phases: Phase[]): Fault[] {
  if (phases.length > MAX_SUBTASKS)
    return [error(['phases'], `There are ${phases.length} phases, and a process may have ${MAX_SUBTASKS}`)]
  const ids = phases.map(({ id }) => id)
  const faults = phases.flatMap(({ depends_on }, phase) =>
    depends_on.flatMap((id, index) =>
      ids.includes(id)
        ? []
        : error(
            ['phases', phase, 'depends_on', index],
            () => `There is no phase "${id}".${didYouMean(id, ids)}`,
          ),
    ),
  )
  // Phases that share an id count as one, or the later would hide a cycle through the earlier.
  let rest = [...new Set(ids)].map((id) => ({
    id,
    depends_on: phases.flatMap((phase) => (phase.id === id ? phase.depends_on : [])),
  }))
  for (let cycle = findCycle(rest); cycle; cycle = findCycle(rest)) {
    const [from = '', to = ''] = cycle.slice(-2)
    const phase = phases.findLastIndex(({ id, depends_on }) => id === from && depends_on.includes(to))
    const path = ['phases', phase, 'depends_on', phases[phase]?.depends_on.indexOf(to) ?? 0]
    faults.push(error(path, `The dependencies form a cycle: ${cycle.join(' → ')}. Take one of them out`))
    rest = rest.filter(({ id }) => id !== from)
  }
  return faults
}

function patternFaults(path: KeyPath, source: string): Fault[] {
  try {
    compilePattern(source)
  } catch (refusal) {
    return [error(path, messageOf(refusal))]
  }
  return source.includes('\b')
    ? [error(path, 'In double quotes, \\b is a backspace and no word boundary. Use single quotes')]
    : []
}

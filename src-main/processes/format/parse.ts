import { isMap, isScalar } from 'yaml'
import { type ProcessDefinition, ProcessName } from '@shared/process-definition'
import type { Finding } from '@shared/processes'
import { plainYaml } from '../../config/config-file'
import { isBlank } from '../../config/schema'
import { YamlSource } from '../../config/yaml-source'
import { messageOf } from '../../errors'
import { isMapping } from '../../parse-json'
import { cutLine, flatten } from '../../workspace/lines'
import { withPlainPaths } from './deliverables'
import { draftOf } from './draft'
import { error, type Fault } from './fault'
import { meaningFaults } from './meaning'

const MAX_FINDINGS = 100

export interface ParsedProcess {
  /** Undefined where there is an error. */
  definition?: ProcessDefinition
  /** As the text gives it, also where there are errors. Undefined unless it is a valid name. */
  name?: string
  /** By line. */
  findings: Finding[]
}

/** Is given what could be read of the definition, also where there are errors. */
export type MoreChecks = (draft: ProcessDefinition) => Fault[]

/** Never throws: every fault is a finding. `file` only names the text in them. */
export function parseProcess(text: string, file: string, more: MoreChecks = () => []): ParsedProcess {
  const source = new YamlSource(plainYaml(text.replace(/^\ufeff/, '')))
  const syntax = source.syntaxProblems()
  const { definition, faults } = read(source, syntax.length > 0, more)
  const errors = faults.filter(({ severity }) => severity === 'error')
  const ranked = [...errors, ...faults.filter(({ severity }) => severity === 'warning')]
  const findings = [
    ...syntax.slice(0, MAX_FINDINGS).map((problem) => ({ severity: 'error' as const, ...problem })),
    ...ranked.slice(0, Math.max(0, MAX_FINDINGS - syntax.length)).map(({ severity, path, message }) => ({
      severity,
      ...source.at(path, typeof message === 'string' ? message : message()),
    })),
  ].sort((a, b) => a.line - b.line)
  const left = syntax.length + faults.length - findings.length
  if (left > 0)
    findings.push({
      severity: 'warning',
      line: findings.at(-1)?.line ?? 1,
      key: '',
      message: `And ${left} more`,
    })
  const isSound = definition && syntax.length + errors.length === 0
  return {
    definition: isSound ? withPlainPaths(definition) : undefined,
    name: ProcessName.safeParse(definition?.name ?? nameIn(source)).data,
    findings: findings.map(({ severity, line, key, message }) => ({
      ...{ severity, file, line },
      key: cutLine(flatten(key), 200),
      message: cutLine(flatten(message), 1000),
    })),
  }
}

function read(
  source: YamlSource,
  isBroken: boolean,
  more: MoreChecks,
): { definition?: ProcessDefinition; faults: Fault[] } {
  // Broken syntax scrambles the nesting, and any other finding would mislead.
  if (!source.isWellFormed) return { faults: [] }
  let data: unknown
  try {
    data = source.data()
  } catch (refusal) {
    return { faults: isBroken ? [] : [error([], messageOf(refusal))] }
  }
  if (isBlank(data)) data = {}
  if (!isMapping(data))
    return { faults: [error([], 'Expected keys with values, starting with one such as "name: my-process"')] }
  const { definition, faults, inFile } = draftOf(source, data)
  // A value of the wrong type would also be reported as missing.
  const refused = new Set(faults.map(({ path }) => path.join('.')))
  const further = [...meaningFaults(definition), ...more(definition)]
    .map((fault) => ({ ...fault, path: inFile(fault.path) }))
    .filter(({ path }) => !refused.has(path.join('.')))
  return { definition, faults: [...faults, ...further] }
}

/** A file with broken syntax still stands for its name. */
function nameIn({ document, text }: YamlSource): unknown {
  const node = isMap(document.contents) ? document.contents.get('name', true) : undefined
  return /^name:[ \t]*["']?([a-z0-9-]+)["']?[ \t]*(?:#|$)/m.exec(text)?.[1] ?? (isScalar(node) && node.value)
}

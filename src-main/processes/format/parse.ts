import { z } from 'zod'
import { ProcessDefinition } from '@shared/process-definition'
import type { Finding } from '@shared/processes'
import { isBlank, isMapping } from '../../config/schema'
import { YamlSource } from '../../config/yaml-source'

export interface ParsedProcess {
  /** Undefined where there is an error. */
  definition?: ProcessDefinition
  /** As the text gives it, also where there are errors. */
  name?: string
  findings: Finding[]
}

/** Never throws: every fault is a finding. `file` only names the text in them. */
export function parseProcess(text: string, file: string): ParsedProcess {
  const source = new YamlSource(text)
  const syntax = source.syntaxProblems()
  if (syntax.length > 0) return { findings: syntax.map((each) => ({ ...each, file, severity: 'error' })) }
  const data = typed(ProcessDefinition, source.document.toJS())
  const { data: definition, error } = ProcessDefinition.safeParse(data)
  return {
    definition,
    name: isMapping(data) && typeof data.name === 'string' ? data.name : undefined,
    findings: (error?.issues ?? []).map(({ path, message }) => ({
      ...source.at(path, message),
      file,
      severity: 'error',
    })),
  }
}

/** The file's values are all read as text, so that version 1.10 keeps its zero. The schema tells what each is. */
function typed(schema: z.core.$ZodType, value: unknown): unknown {
  if (isBlank(value)) return undefined
  if (schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault || schema instanceof z.ZodOptional)
    return typed(schema.unwrap(), value)
  if (schema instanceof z.ZodArray) return [value].flat().map((item) => typed(schema.element, item))
  if (schema instanceof z.ZodObject && isMapping(value)) {
    const fields = Object.entries<z.core.$ZodType>(schema.shape)
    return Object.fromEntries(fields.map(([key, field]) => [key, typed(field, value[key])]))
  }
  if (typeof value !== 'string') return value
  if (schema instanceof z.ZodNumber) return Number(value)
  return schema instanceof z.ZodBoolean ? value === 'true' : value.trim()
}

import { JsonObject } from '../json'
import type { ToolSpec } from '../model'
import template from './tools.md?raw'

const objectOf = (value: unknown): JsonObject => JsonObject.safeParse(value).data ?? {}

function fieldsOf({ properties, required }: JsonObject): string {
  const fields = Object.entries(objectOf(properties)).map(([key, value]) => {
    const schema = objectOf(value)
    const isRequired = Array.isArray(required) && required.includes(key)
    const note = typeof schema.description === 'string' ? ` (${schema.description})` : ''
    return `${key}${isRequired ? '' : '?'}: ${typeOf(schema)}${note}`
  })
  return `{${fields.join(', ')}}`
}

function typeOf(schema: JsonObject): string {
  const { type, items, description: _, ...rest } = schema
  const values = 'const' in schema ? [schema.const] : schema.enum
  const choices = schema.anyOf ?? schema.oneOf
  if (Array.isArray(values)) return values.map((value) => JSON.stringify(value)).join('|')
  if (Array.isArray(choices)) return choices.map((choice) => typeOf(objectOf(choice))).join('|')
  if (type === 'array') return `[${typeOf(objectOf(items))}]`
  if (schema.properties) return fieldsOf(schema)
  if (type !== undefined) return [type].flat().map(String).join('|')
  return Object.keys(rest).length > 0 ? JSON.stringify(rest) : 'any'
}

/** The system text of a model that takes no tool definitions. It names no result tag: small models then write it. */
export function withToolsDescribed(system: string, tools: readonly ToolSpec[]): string {
  if (tools.length === 0) return system
  const lines = tools.map(({ name, description, parameters }) => {
    return `- ${name}: ${description} Arguments: ${fieldsOf(parameters)}`
  })
  return `${system.trimEnd()}\n\n${template.replace('{tools}', () => lines.join('\n'))}`.trim()
}

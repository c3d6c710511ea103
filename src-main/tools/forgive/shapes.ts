import type { Schema } from '../schema'

/** A part of a schema that says nothing usable, such as `true`, takes anything. */
export function asSchema(part: Schema['items']): Schema {
  return typeof part === 'object' && !Array.isArray(part) ? part : {}
}

/** The choices of a union, each with one type at most. Any other schema is its only choice. */
export function choicesOf(schema: Schema): Schema[] {
  const union = schema.anyOf ?? schema.oneOf
  if (union) return union.flatMap(choicesOf)
  return Array.isArray(schema.type) ? schema.type.map((type) => ({ ...schema, type })) : [schema]
}

export function propertiesOf({ properties = {} }: Schema): Map<string, Schema> {
  return new Map(Object.entries(properties).map(([name, part]) => [name, asSchema(part)]))
}

/** Whether it means to take keys besides its `properties`. */
export function takesOtherKeys({ additionalProperties, patternProperties, allOf, $ref }: Schema): boolean {
  return Boolean(additionalProperties || patternProperties || allOf || $ref)
}

import { z } from 'zod'
import type { Tool } from './tool'

export type Schema = z.core.JSONSchema.JSONSchema

const schemas = new WeakMap<Tool, Schema>()

/** A tool's arguments as JSON Schema. */
export function schemaOf(tool: Tool): Schema {
  const schema = tool.schema ?? schemas.get(tool) ?? convert(tool.parameters)
  schemas.set(tool, schema)
  return schema
}

function convert(parameters: z.ZodType): Schema {
  const { $schema: _, ...schema } = z.toJSONSchema(parameters, {
    io: 'input',
    // Bounds that tell a model nothing cost tokens, and some local servers turn them into huge grammars.
    override({ jsonSchema }) {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER || jsonSchema.minimum === 0)
        delete jsonSchema.minimum
      delete jsonSchema.minLength
      delete jsonSchema.maxLength
    },
  })
  return schema
}

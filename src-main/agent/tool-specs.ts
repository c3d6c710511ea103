import { z } from 'zod'
import type { ToolSpec } from '../models/model'
import type { Tool } from '../tools/tool'

export function specOf({ name, description, parameters }: Tool): ToolSpec {
  const { $schema: _, ...schema } = z.toJSONSchema(parameters, {
    io: 'input',
    // Bounds that tell a model nothing cost tokens, and some local servers turn them into huge grammars.
    override({ jsonSchema }) {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum
      delete jsonSchema.minLength
      delete jsonSchema.maxLength
    },
  })
  return { name, description, parameters: schema }
}

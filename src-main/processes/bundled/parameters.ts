import { runInNewContext } from 'node:vm'
import { z } from 'zod'
import { propertiesOf } from '../../tools/forgive/shapes'
import type { Schema } from '../../tools/schema'
import { plainly } from '../../tools/validate-call'

/** An author's pattern can take for ever. */
const CHECK_LIMIT_MS = 500
/** Hosted models refuse every request while a tool has one of these at the top of its schema. */
const NOT_AT_THE_TOP = ['anyOf', 'oneOf', 'allOf', 'not', 'enum']

const Type = z.enum(['string', 'number', 'integer', 'boolean', 'array', 'object', 'null'])
const Part: z.ZodType = z.preprocess(
  (part) => (typeof part === 'boolean' ? {} : part),
  z.lazy(() => Keywords),
)
const Keywords = z
  .looseObject({
    type: z.preprocess((type) => [type].flat(), z.array(Type)),
    description: z.string(),
    properties: z.record(z.string(), Part),
    required: z.array(z.string()),
    items: z.preprocess((items) => [items].flat(), z.array(Part)),
    enum: z.array(z.unknown()),
    examples: z.array(z.unknown()),
    anyOf: z.array(Part),
    oneOf: z.array(Part),
    allOf: z.array(Part),
  })
  .partial()

/** A tool's `parameters`, unchanged. What is no JSON Schema is refused, as a provider would refuse each request. */
export const AuthorSchema = z
  .looseObject({ type: z.literal('object').default('object') })
  .superRefine((schema, context) => {
    for (const { path, message } of Keywords.safeParse(schema).error?.issues ?? [])
      context.addIssue({ code: 'custom', message, path: path.filter((key) => key !== 0) })
  })
  .transform((schema) => schema as Schema)

/** The author's schema. What providers refuse at its top is stated in its description. */
export function schemaToSend({ $schema: _, ...schema }: Schema): Schema {
  const { properties, required = [] } = schema
  const entries = Object.entries(schema)
  const moved = entries.filter(([key]) => NOT_AT_THE_TOP.includes(key))
  const rule = `The arguments must also fit ${JSON.stringify(Object.fromEntries(moved))}`
  // Loom drops the arguments that a schema does not list, unless it says that there are more.
  const listsAll = moved.length === 0 && properties && required.every((name) => name in properties)
  return {
    ...Object.fromEntries(entries.filter((entry) => !moved.includes(entry))),
    ...(!listsAll && {
      properties: properties ?? {},
      additionalProperties: schema.additionalProperties ?? true,
    }),
    ...(moved.length > 0 && { description: [schema.description, rule].filter(Boolean).join(' ') }),
  }
}

/** Checks arguments against as much of the schema as zod understands. */
export function validatorOf(schema: Schema): z.ZodType {
  const validator = converted(schema) ?? byProperty(schema)
  return z.looseObject({}).transform((args, context) => {
    const parsed = inTime(() => validator.safeParse(args, { error: plainly }))
    if (parsed?.success) return parsed.data
    const late = { path: [], message: "A pattern in the tool's schema takes too long on these values" }
    for (const { path, message } of parsed?.error.issues ?? [late])
      context.addIssue({ code: 'custom', path, message })
    return z.NEVER
  })
}

function byProperty(schema: Schema): z.ZodType {
  const { $defs, required = [] } = schema
  const fields = [...propertiesOf(schema)].map(([name, part]) => {
    const field = converted({ $defs, ...part }) ?? converted({ type: part.type }) ?? z.unknown()
    return [name, required.includes(name) ? field.nonoptional() : field.optional()] as const
  })
  return z.looseObject(Object.fromEntries(fields))
}

/** Undefined for keywords that zod lacks, such as `if`, or a reference to another document. */
function converted(schema: Schema): z.ZodType | undefined {
  try {
    // Its own registry, as the global one would keep every schema that has an id.
    return z.fromJSONSchema(schema, { registry: z.registry() })
  } catch {
    return undefined
  }
}

function inTime<Value>(check: () => Value): Value | undefined {
  try {
    return runInNewContext('check()', { check }, { timeout: CHECK_LIMIT_MS }) as Value
  } catch (error) {
    // It is the other context's, and so no instance of this one's Error.
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error
    return undefined
  }
}

import { z } from 'zod'

export type JsonSchema = z.core.JSONSchema.JSONSchema

const MODULES = import.meta.glob<Record<string, unknown>>(
  ['../../../src-shared/*.ts', '!../../../src-shared/*.test.ts'],
  { eager: true },
)

const NAMED_KINDS = ['object', 'union', 'intersection', 'enum']

/** Each exported schema goes by its own name. Where two files use one, each has the file's name before it. */
function exportedSchemas(): Map<z.ZodType, string> {
  const found = Object.entries(MODULES).flatMap(([file, exports]) =>
    Object.entries(exports).flatMap(([name, schema]) =>
      schema instanceof z.ZodType && NAMED_KINDS.includes(schema.def.type) ? [{ file, name, schema }] : [],
    ),
  )
  return new Map(
    found.map(({ file, name, schema }) => {
      const isShared = found.some((other) => other.name === name && other.schema !== schema)
      return [schema, isShared ? pascalCase(file.replace(/^.*\/|\.ts$/g, '')) + name : name]
    }),
  )
}

function pascalCase(words: string): string {
  return words.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase())
}

/**
 * Converts a table of schemas, whose named parts become references to `components`. What is sent to Loom may leave
 * out defaults, so it has components of its own, which end in `Input`.
 */
export function convert(
  table: Record<string, z.ZodType>,
  io: 'input' | 'output',
): { schemas: Record<string, JsonSchema>; components: Record<string, JsonSchema> } {
  const metadata = z.registry<{ id: string }>()
  for (const [schema, name] of exportedSchemas())
    metadata.add(schema, { id: io === 'input' && schema.def.type !== 'enum' ? `${name}Input` : name })

  const converted = z.toJSONSchema(z.object(table), {
    io,
    metadata,
    override({ zodSchema, jsonSchema }) {
      jsonSchema.description ??= z.globalRegistry.get(zodSchema)?.description
      // Without a format, some generators take 32 bits, which hold no time and no `seq`.
      if (jsonSchema.type === 'number') jsonSchema.format = 'double'
      // An answer may gain fields, which must not break a generated client.
      if (io === 'output' && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties
    },
  })
  const text = JSON.stringify(converted).replaceAll('"$ref":"#/$defs/', '"$ref":"#/components/schemas/')
  const { properties, $defs = {} } = JSON.parse(text) as Record<
    string,
    Record<string, JsonSchema> | undefined
  >
  return { schemas: properties ?? {}, components: $defs }
}

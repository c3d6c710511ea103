import { z } from 'zod'
import { isMapping, parseJson } from '../../parse-json'
import { choicesOf, propertiesOf } from '../../tools/forgive/shapes'
import type { Schema } from '../../tools/schema'
import { type Detail, PortableSchema } from './portable-schema'
import { listOf } from './schema-parts'

export type Arguments = Record<string, unknown>

export interface Parameters {
  /** What the model is sent. */
  schema: Schema
  /** Gives what the server is sent. */
  parameters: z.ZodType<Arguments>
}

const MAX_SCHEMA_CHARS = 16_000
/** The first at which a schema fits is taken. */
const DETAILS: Detail[] = [
  { depth: 10, descriptionChars: 2000, choices: 500 },
  { depth: 4, descriptionChars: 200, choices: 100 },
  { depth: 2, descriptionChars: 100, choices: 30 },
  { depth: 1, descriptionChars: 0, choices: 10 },
]
/** What Anthropic takes as the name of an argument. */
const USABLE_KEY = /^[\w.-]{1,64}$/

/** A text says why no provider would take the tool. */
export function parametersOf(given: unknown): Parameters | string {
  const root = isMapping(given) ? given : {}
  if (root.type !== undefined && root.type !== 'object' && !listOf(root.type).includes('object'))
    return 'Its schema is not that of an object, so a model cannot write its arguments.'
  for (const detail of DETAILS) {
    const schema = new PortableSchema(root, detail).build()
    if (schema && JSON.stringify(schema).length <= MAX_SCHEMA_CHARS) return withUsableKeys(schema)
  }
  return 'Its schema is too large for a model, even without its descriptions.'
}

/** The server checks the arguments itself, so none is refused, dropped or added here. */
function withUsableKeys(schema: Schema): Parameters {
  const properties = propertiesOf(schema)
  const taken = new Set(properties.keys())
  const shown = new Map([...properties.keys()].map((key) => [key, usableKey(key, taken)]))
  const original = new Map([...shown].map(([key, usable]) => [usable, key]))
  const restored = ([written, value]: [string, unknown]): [string, unknown] => {
    const key = original.get(written) ?? written
    return [key, typed(value, properties.get(key))]
  }
  return {
    schema: {
      ...schema,
      properties: Object.fromEntries([...properties].map(([key, part]) => [shown.get(key) ?? key, part])),
      ...(schema.required && { required: schema.required.map((key) => shown.get(key) ?? key) }),
    },
    parameters: z
      .custom<Arguments>(isMapping, 'expected an object')
      .transform((args) => Object.fromEntries(Object.entries(args).map(restored))),
  }
}

function usableKey(key: string, taken: Set<string>): string {
  if (USABLE_KEY.test(key)) return key
  const stem = key.replace(/[^\w.-]/gu, '_').slice(0, 60) || '_'
  let usable = stem
  for (let count = 2; taken.has(usable); count++) usable = `${stem}${count}`
  taken.add(usable)
  return usable
}

/** A call that is written as tags has only texts. One is read as JSON where the schema takes no text. */
function typed(value: unknown, schema: Schema | undefined): unknown {
  if (typeof value !== 'string' || !schema) return value
  const types = choicesOf(schema).map(({ type }) => (type === 'integer' ? 'number' : type))
  if (types.includes('string') || types.includes(undefined)) return value
  const read = parseJson(/^(True|False)$/.test(value) ? value.toLowerCase() : value)
  const type = Array.isArray(read) ? 'array' : read === null ? 'null' : typeof read
  return types.some((each) => each === type) ? read : value
}

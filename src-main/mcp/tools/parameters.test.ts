import fc from 'fast-check'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { type Parameters, parametersOf } from './parameters'

const adapted = (schema: unknown): Parameters => parametersOf(schema) as Parameters
const text = { type: 'string' }
const object = (properties: object, more = {}) => ({ type: 'object', properties, ...more })

test.each<[string, unknown, object]>([
  ['no type', { properties: { a: { items: text } } }, { type: 'array', items: text }],
  ['a list without items', object({ a: { type: 'array' } }), { type: 'array', items: {} }],
  ['a boolean schema', object({ a: true, b: false }), {}],
  ['a constant', object({ a: { const: 'x' } }), { type: 'string', enum: ['x'] }],
  ['a free object', object({ a: { type: 'object' } }), { type: 'object', additionalProperties: true }],
  ['"or left out"', object({ a: { anyOf: [{ not: {} }, text] } }), text],
  ['a reference to elsewhere', object({ a: { $ref: 'other.json', description: 'A' } }), { description: 'A' }],
  [
    'a reference with escapes',
    object({ a: { $ref: '#/definitions/a~1b%20c' } }, { definitions: { 'a/b c': text } }),
    text,
  ],
  [
    'a pattern',
    object({ a: { ...text, pattern: '\\d+', format: 'date', description: 'Day' } }),
    { ...text, description: 'Day (format: date, pattern: \\d+)' },
  ],
  [
    'a tuple',
    object({ a: { type: 'array', items: [text, { type: 'number', minimum: 1 }] } }),
    { type: 'array', items: { anyOf: [text, { type: 'number', minimum: 1 }] } },
  ],
  [
    'a cycle',
    object({ a: { $ref: '#/$defs/n' } }, { $defs: { n: object({ next: { $ref: '#/$defs/n' } }) } }),
    object({ next: { type: 'object', description: 'Nested as above', additionalProperties: true } }),
  ],
])('a schema with %s is adapted', (_, schema, a) => {
  expect(adapted(schema).schema).toEqual(object({ a }))
})

test('choices at the top become one object, which requires what all of them do', () => {
  const form = (kind: string, key: string) =>
    object({ kind: { const: kind }, [key]: text }, { required: ['kind', key] })
  const shared = object({ note: { ...text, required: true } })
  const kind = { anyOf: ['a', 'b'].map((each) => ({ ...text, enum: [each] })) }
  expect(adapted({ allOf: [shared], oneOf: [form('a', 'id'), form('b', 'url')] }).schema).toEqual(
    object(
      { note: text, kind, id: text, url: text },
      { required: ['kind', 'note'], description: 'Give one of: kind + id | kind + url' },
    ),
  )
})

test('an odd name of an argument is changed for the model, and back for the server', () => {
  const { schema, parameters } = adapted(object({ $top: text, _top: text }, { required: ['$top'] }))
  expect(schema).toEqual(object({ _top2: text, _top: text }, { required: ['_top2'] }))
  expect(parameters.parse({ _top2: 'a', _top: 'b' })).toEqual({ $top: 'a', _top: 'b' })
})

test('arguments stay as they are, but for a text where the schema takes none', () => {
  const properties = { n: { type: 'integer' }, on: { type: 'boolean', default: true }, s: text, any: {} }
  const { parameters } = adapted(object(properties, { required: ['s'], additionalProperties: false }))
  const given = { n: 'many', s: null, any: '7', reason: 'unlisted' }
  expect(parameters.parse(given)).toEqual(given)
  expect(parameters.parse({ n: '7', on: 'False', s: '7' })).toEqual({ n: 7, on: false, s: '7' })
})

test('a huge schema loses detail, and one that stays huge is refused', () => {
  const fan = (next: number) =>
    object(Object.fromEntries([...'abcdefgh'].map((key) => [key, { $ref: `#/$defs/${next}` }])))
  const $defs = Array.from({ length: 30 }, (_, index) => fan(index + 1))
  expect(Object.keys(adapted({ ...fan(0), $defs }).schema.properties ?? {})).toEqual([...'abcdefgh'])
  const wide = Object.fromEntries(Array.from({ length: 2000 }, (_, index) => [`field_${index}`, text]))
  expect(parametersOf(object(wide))).toMatch(/too large/)
  expect(parametersOf(text)).toMatch(/not that of an object/)
})

const Type = z.enum(['string', 'number', 'integer', 'boolean', 'array', 'object', 'null'])
const Portable: z.ZodType = z.lazy(() =>
  z
    .strictObject({
      type: z.union([Type, z.array(Type).min(2)]),
      description: z.string(),
      default: z.union([z.string(), z.number(), z.boolean()]),
      enum: z.array(z.unknown()).min(1),
      minimum: z.number(),
      maximum: z.number(),
      items: Portable,
      anyOf: z.array(Portable).min(2),
      properties: z.record(z.string(), Portable),
      required: z.array(z.string()),
      additionalProperties: z.union([z.literal(true), Portable]),
    })
    .partial()
    .refine(({ type, items }) => ![type].flat().includes('array') || items)
    .refine(({ required = [], properties = {} }) => required.every((name) => name in properties)),
)

test('whatever a server calls a schema becomes one with only portable keywords', () => {
  const key = fc.constantFrom('a', 'b', '$odd key', 'type')
  const { part } = fc.letrec((tie) => {
    const inner = fc.oneof(
      { maxDepth: 3, depthIdentifier: 'part' },
      fc.jsonValue({ maxDepth: 1 }),
      tie('part'),
      tie('part'),
    )
    const list = fc.array(inner, { maxLength: 2 })
    const keywords = {
      type: fc.constantFrom('object', 'array', 'string', 'any', ['array', 'null']),
      $ref: fc.constantFrom('#', '#/properties/a', '#/anyOf/0', '#/items', '#/%', 7),
      properties: fc.dictionary(key, inner, { maxKeys: 2 }),
      required: fc.oneof(fc.boolean(), fc.array(key)),
      ...{ items: fc.oneof(inner, list), additionalProperties: inner, anyOf: list, allOf: list },
      ...{ enum: fc.jsonValue({ maxDepth: 1 }), exclusiveMinimum: fc.boolean() },
    }
    return { part: fc.record(keywords, { requiredKeys: [] }) }
  })
  const property = fc.property(part, (given) => {
    const result = parametersOf({ ...given, type: 'object' })
    if (typeof result === 'string') return expect(result).toMatch(/too large/)
    expect(Portable.safeParse(result.schema).error).toBeUndefined()
    expect(result.schema).toMatchObject({ type: 'object', properties: {} })
    expect(result.schema.anyOf).toBeUndefined()
    expect(Object.keys(result.schema.properties ?? {}).join('')).toMatch(/^[\w.-]*$/)
  })
  fc.assert(property, { seed: 8, numRuns: 100 })
})

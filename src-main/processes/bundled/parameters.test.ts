import { expect, test } from 'vitest'
import { validateCall } from '../../tools/validate-call'
import { bundledTool } from './bundled-tool'
import { AuthorSchema, schemaToSend } from './parameters'

function check(schema: object, args: object) {
  const parameters = AuthorSchema.parse(schema)
  const definition = { name: 'a', description: '', effects: [], timeout_seconds: 1, file: '', claims: '' }
  const tool = bundledTool({ name: 'kit', folder: '' }, { ...definition, parameters })
  const checked = validateCall({ type: 'tool_call', id: '1', name: 'a', arguments: JSON.stringify(args) }, [
    tool,
  ])
  return 'problem' in checked ? checked.problem : checked.args
}

const COUNT = {
  properties: { n: { type: 'integer', minimum: 1 }, unit: { type: 'string', default: 'kg' } },
  required: ['n'],
}

test.each([
  ['a plain schema', COUNT],
  ['one with keywords that zod lacks', { ...COUNT, if: { required: ['n'] }, else: { required: ['unit'] } }],
  [
    'one that refers to another document',
    { ...COUNT, properties: { ...COUNT.properties, far: { $ref: 'other.json' } } },
  ],
])('arguments are forgiven, filled in and checked by %s', (_, schema) => {
  expect(check(schema, { N: '3' })).toEqual({ n: 3, unit: 'kg' })
  expect(check(schema, { n: 0 })).toMatch(/do not fit a\. n: Too small/)
  expect(check(schema, {})).toMatch(/n: missing.*\n.*\na takes:\n- n \(integer, required\)/)
})

test('keys that the schema takes by a pattern or a choice reach the tool', () => {
  expect(check({ patternProperties: { '^x': { type: 'number' } } }, { x1: 1 })).toEqual({ x1: 1 })
  const anyOf = ['a', 'b'].map((key) => ({
    type: 'object',
    properties: { [key]: { type: 'number' } },
    required: [key],
  }))
  expect(check({ anyOf }, { b: 1 })).toEqual({ b: 1 })
  const sent = schemaToSend(AuthorSchema.parse({ anyOf }))
  expect(sent).not.toHaveProperty('anyOf')
  expect(sent.description).toContain(JSON.stringify(anyOf))
})

test('a schema that leaves its arguments open gets them', () => {
  expect(check({ type: 'object' }, { text: 'a' })).toEqual({ text: 'a' })
  expect(check({ properties: {}, required: ['text'] }, { text: 'a' })).toEqual({ text: 'a' })
  expect(check({ properties: {} }, { text: 'a' })).toEqual({})
})

test('a pattern that would never end fails the call', () => {
  const schema = { properties: { text: { type: 'string', pattern: '^(a+)+$' } } }
  expect(check(schema, { text: `${'a'.repeat(60)}!` })).toContain('takes too long')
})

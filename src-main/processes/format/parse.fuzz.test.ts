import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse, stringify } from 'yaml'
import { ProcessDefinition } from '@shared/process-definition'
import { damaged, fuzz, mistyped, type Pump, pumped, pumps, scaled } from '../../testing/fuzz'
import { unlessHung } from '../../testing/hang-guard'
import { parseHere } from '../parsing'

const MAX_YAML_CHARS = 256 * 1024
const SMALL = `name: small
tools: { required: [read_file], excluded: web_fetch }
phases:
  - &first
    id: one
    description: [First, step: a]
    deliverables: [out/a.md — notes, b.csv: rows]
  - <<: *first
    id: two
    depends_on: one
    deliverables: c.md
verification:
  rules:
    - { type: regex, check: '(?ix) (?P<a>to[do]) \\b # c' }
tests:
  - goal: Try it
    acceptance: { phases: { must_include: [one] }, deliverables: { must_exist: [c.md] } }
`
const SHIPPED = readFileSync(join(import.meta.dirname, '../../../processes/bug-fix.yaml'), 'utf8')
const TOKENS = [
  ...'[]{},:#|>\'"\n\t ?!(a.—',
  '- ',
  ': ',
  '\n  ',
  '&a ',
  '*a',
  '<<: ',
  '---',
  '!!binary ',
  'phases:',
  'id: ',
]

function read(text: string) {
  const parsed = parseHere({ text, file: 'process.yaml', tools: [] })
  const { definition, findings } = parsed
  expect(definition === undefined).toBe(findings.some(({ severity }) => severity === 'error'))
  if (definition) ProcessDefinition.parse(definition)
  const lines = text.split(/\r\n?|\n/).length
  expect(findings.filter(({ line }) => !(line >= 1 && line <= lines))).toEqual([])
  expect(findings.map(({ key, message }) => key + message).join()).not.toMatch(
    /\p{Cc}|call stack|Cannot (read|convert)|not a function/u,
  )
  return parsed
}

test('a damaged file gives a sound definition, or errors on lines that it has', () => {
  expect(read(SMALL).findings).toEqual([])
  const wrongTypes = mistyped<unknown>(parse(SMALL, { merge: true })).map((data) => stringify(data))
  return fuzz(fc.oneof(damaged([SMALL, SMALL, SMALL, SHIPPED], TOKENS), wrongTypes), [30, 4000], read)
})

test('text that repeats or nests up to the limit neither crashes nor hangs', () =>
  fuzz(pumps([SMALL], TOKENS), [2, 40], (pump) => read(pumped(pump, scaled(MAX_YAML_CHARS)))))

test.each<[string, Pump, number, string]>([
  ['a key within a key without end', ['phases:\n  - id: o', ' : ', '\nname: a'], 30_000, 'nested too deeply'],
  [
    'a long id beside unknown ones',
    ['name: a\nphases:\n- depends_on: [b, c, d]\n  id: ', 'a'],
    MAX_YAML_CHARS,
    'There is no phase',
  ],
])('%s is reported', async (_, pump, length, words) => {
  const { findings } = await unlessHung(() => read(pumped(pump, length)))
  expect(findings.map(({ message }) => message).join()).toContain(words)
})

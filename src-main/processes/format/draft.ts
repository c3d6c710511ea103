import { z } from 'zod'
import { Tier } from '@shared/plan'
import { ProcessDefinition } from '@shared/process-definition'
import { wording } from '../../config/parse-config'
import { isBlank, switchOf } from '../../config/schema'
import { strayKeys, unknownKey } from '../../config/warnings'
import type { KeyPath, YamlSource } from '../../config/yaml-source'
import { isMapping } from '../../parse-json'
import { error, type Fault, warning } from './fault'
import { bareSchema, type Form, formOf } from './forms'

type Schema = z.core.$ZodType

/** `- path: a.csv` is a slip, and not a file named "path". */
const FIELD_NAME = /^(path|file|filename|name|glob|pattern)$/

export interface Draft {
  /** Always whole: a value at fault gives way to its default, or to empty text. So its meaning can be checked too. */
  definition: ProcessDefinition
  /** By their paths in the file. */
  faults: Fault[]
  /** Where the file has what the definition has at this path. An empty item, for one, shifts the rest. */
  inFile(path: KeyPath): KeyPath
}

interface Place {
  inDraft: KeyPath
  inFile: KeyPath
  form: Form
}

/** The file's values are all read as text, so that version 1.10 keeps its zero. The schema tells what each is. */
export function draftOf(source: YamlSource, data: Record<string, unknown>): Draft {
  const faults: Fault[] = []
  const places = new Map<string, KeyPath>()

  function read(schema: Schema, value: unknown, place: Place): unknown {
    places.set(place.inDraft.join('.'), place.inFile)
    const bare = bareSchema(schema)
    if (bare instanceof z.ZodArray) return readList(bare.element, value, place)
    if (bare instanceof z.ZodObject && isMapping(value)) return readMapping(bare.shape, value, place)
    const parsed = z.safeParse(schema, typed(bare, value, place.form), { error: wording })
    if (parsed.success) return parsed.data
    faults.push(error(place.inFile, expectation(bare) ?? parsed.error.issues[0]?.message ?? ''))
    const fallback = z.safeParse(schema, undefined)
    return fallback.success ? fallback.data : ''
  }

  function readList(element: Schema, value: unknown, { inDraft, inFile, form }: Place): unknown[] {
    const list: unknown[] = []
    for (const [step, item] of itemsOf(value, form)) {
      if (isEmpty(item)) continue
      const place = { inDraft: [...inDraft, list.length], inFile: [...inFile, ...step], form }
      const taken = read(element, item, place)
      if (taken !== '') list.push(taken)
    }
    return list
  }

  function readMapping(shape: z.core.$ZodShape, mapping: Record<string, unknown>, place: Place): object {
    const known = Object.keys(shape)
    for (const key of strayKeys(source, place.inFile, mapping, known))
      faults.push(warning([...place.inFile, key], () => unknownKey(key, known)))
    const fields = Object.entries(shape).map(([key, field]): [string, unknown] => {
      const below = { inDraft: [...place.inDraft, key], inFile: [...place.inFile, key], form: formOf(key) }
      return [key, read(field, mapping[key], below)]
    })
    return Object.fromEntries(fields.filter(([, value]) => value !== undefined))
  }

  const definition = read(ProcessDefinition, data, { inDraft: [], inFile: [], form: 'plain' })
  return {
    definition: completed(definition as ProcessDefinition),
    faults,
    inFile: (path) => places.get(path.join('.')) ?? path,
  }
}

/** The defaults that depend on an item's place, or on another of its keys. */
function completed(definition: ProcessDefinition): ProcessDefinition {
  const { verification, tests, planner_examples } = definition
  const rules = verification.rules.map((rule, index) => ({
    ...rule,
    name: rule.name || `rule-${index + 1}`,
    check: rule.check || (rule.type === 'llm' ? rule.description : ''),
  }))
  return {
    ...definition,
    verification: { rules },
    planner_examples: planner_examples.map((example) => ({
      ...example,
      subtasks: numbered(example.subtasks, 'step'),
    })),
    tests: numbered(tests, 'test'),
  }
}

function numbered<Item extends { id: string }>(items: Item[], word: string): Item[] {
  return items.map((item, index) => ({ ...item, id: item.id || `${word}-${index + 1}` }))
}

/** Each with the step that leads to it. One item may stand for a list of one. */
function itemsOf(value: unknown, form: Form): [KeyPath, unknown][] {
  if (Array.isArray(value)) return value.map((item, index) => [[index], item])
  if (form === 'names' && typeof value === 'string') return value.split(/[,\n]/).map((name) => [[], name])
  if (isMapping(value) && (form === 'noted' || form === 'prose'))
    return Object.entries(value).map(([key, note]) => [[key], { [key]: note }])
  return [[[], value]]
}

/** What cannot be made the schema's type is left as it is, for the schema to refuse. */
function typed(schema: Schema, value: unknown, form: Form): unknown {
  if (isEmpty(value)) return undefined
  if (schema instanceof z.ZodString) return textOf(value, form) ?? value
  if (typeof value !== 'string') return value
  const word = value.trim().toLowerCase()
  if (schema instanceof z.ZodNumber)
    return /^[-+]?\d[\d_]*(\.\d*)?$/.test(word) ? Number(word.replaceAll('_', '')) : value
  if (schema instanceof z.ZodBoolean) return switchOf(word) ? switchOf(word) === 'on' : value
  return word
}

function textOf(value: unknown, form: Form): string | undefined {
  if (typeof value === 'string') return form === 'pattern' ? value.replace(/\n$/, '') : value.trim()
  if (form === 'prose' && Array.isArray(value)) {
    const lines = value.filter((item) => !isEmpty(item)).map((item) => textOf(item, form))
    if (lines.includes(undefined)) return undefined
    return lines.length === 1 ? lines[0] : lines.map((line) => `- ${line}`).join('\n')
  }
  // YAML takes "- a.csv: one row a supplier" for a mapping.
  const pairs: [key: string, rest: string][] = []
  for (const [key, rest] of isMapping(value) ? Object.entries(value) : []) {
    if (rest !== null && typeof rest !== 'string') return undefined
    pairs.push([key, rest?.trim() ?? ''])
  }
  const [pair, ...more] = pairs
  if (!pair) return undefined
  if (form === 'prose') return pairs.map(([key, rest]) => `${key}: ${rest}`.trim()).join(', ')
  const [key, rest] = pair
  if (form !== 'noted' || more.length > 0 || FIELD_NAME.test(key)) return undefined
  return rest === '' ? key : `${key} — ${rest}`
}

function expectation(schema: Schema): string | undefined {
  if (schema === Tier) return 'Expected 1, 2 or 3'
  if (schema instanceof z.ZodObject)
    return `Expected keys with values, each on its own line as "key: value". The keys here are ${Object.keys(schema.shape).join(', ')}`
  return undefined
}

function isEmpty(value: unknown): boolean {
  return (
    isBlank(typeof value === 'string' ? value.trim() : value) || (Array.isArray(value) && value.length === 0)
  )
}

import { unescape } from 'node:querystring'
import { isMapping } from '../../parse-json'
import type { Schema } from '../../tools/schema'
import { cutLine } from '../../workspace/lines'
import {
  both,
  distinct,
  isNever,
  isPlain,
  itemOf,
  joined,
  listOf,
  type Part,
  propertiesIn,
  requiredOf,
  typesOf,
  valuesOf,
} from './schema-parts'

/** How much of a schema is kept. */
export interface Detail {
  /** Objects and lists below this many levels keep only their type. */
  depth: number
  descriptionChars: number
  /** A longer list of values is left to the server. */
  choices: number
}

/** References that fan out make a short schema endless. */
const MAX_PARTS = 3000
const MAX_NESTING = 60
const MAX_LIMIT_CHARS = 120
/** Some provider refuses each of these, or makes a grammar of it that fails. A model reads them as well in words. */
const SAID_IN_WORDS =
  'format pattern minLength maxLength minItems maxItems uniqueItems exclusiveMinimum exclusiveMaximum multipleOf'.split(
    ' ',
  )

/** Rewrites a JSON Schema of any draft with only the keywords that every provider takes. It never gets stricter. */
export class PortableSchema {
  private readonly root: Part
  private readonly detail: Detail
  private parts = 0

  constructor(root: Part, detail: Detail) {
    this.root = root
    this.detail = detail
  }

  /** Undefined where it has too many parts at this detail. */
  build(): Schema | undefined {
    const top = this.merged(this.root, ['#'])
    const choices = listOf(top.part.anyOf ?? top.part.oneOf).map((each) => this.merged(each, top.open).part)
    const { properties = {}, ...rest } = this.fields(joined(top.part, choices), 0, top.open)
    const forms = [...new Set(choices.map((choice) => requiredOf(choice).join(' + ')))]
    const isChoice = forms.length > 1 && !forms.includes('')
    const description = isChoice && this.words(`Give one of: ${forms.join(' | ')}`)
    const schema = { type: 'object', ...(description && { description }), properties, ...rest }
    return this.parts > MAX_PARTS ? undefined : (schema as Schema)
  }

  /** The part with what its `$ref` and `allOf` bring. `open` are the references that lead here. */
  private merged(
    given: unknown,
    open: readonly string[],
    nesting = 0,
  ): { part: Part; open: readonly string[] } {
    if (!isMapping(given) || ++this.parts > MAX_PARTS || nesting > MAX_NESTING) return { part: {}, open }
    const { $ref, allOf, ...own } = given
    if ($ref === undefined && allOf === undefined) return { part: own, open }
    const target = typeof $ref === 'string' ? this.target($ref) : undefined
    const isCycle = typeof $ref === 'string' && open.includes($ref)
    const within = typeof $ref === 'string' ? [...open, $ref] : open
    const base =
      isCycle && isMapping(target) ? { type: typesOf(target), description: 'Nested as above' } : target
    const bases = [base, ...listOf(allOf)].map((each) => this.merged(each ?? false, within, nesting + 1))
    return {
      part: [...bases.map(({ part }) => part), own].reduce(both),
      open: [...new Set(bases.flatMap((each) => each.open))],
    }
  }

  /** Only within this schema: Loom fetches no other. */
  private target(reference: string): unknown {
    if (!/^#(\/|$)/.test(reference)) return undefined
    const keys = reference.split('/').slice(1)
    return keys.reduce<unknown>((part, written) => {
      const key = unescape(written).replaceAll('~1', '/').replaceAll('~0', '~')
      return typeof part === 'object' && part && Object.hasOwn(part, key) ? (part as Part)[key] : undefined
    }, this.root)
  }

  private part(given: unknown, depth: number, above: readonly string[], nesting = 0): Part {
    const { part, open } = this.merged(given, above, nesting)
    if (this.parts > MAX_PARTS) return {}
    const union = listOf(part.anyOf ?? part.oneOf).filter((each) => !isNever(each))
    const description = this.descriptionOf(part)
    const said = { ...(description && { description }), ...this.defaultOf(part) }
    const types = typesOf(part)
    if (union.length > 0 && !isMapping(part.properties)) {
      const shared = { type: part.type, items: part.items }
      const choices = distinct(
        union.map((each) => this.part({ allOf: [shared, each] }, depth, open, nesting + 1)),
      )
      return { ...(choices.length === 1 ? choices[0] : { anyOf: choices }), ...said }
    }
    const values = valuesOf(part)
    const isDeep = depth >= this.detail.depth
    const choices = union.map((each) => this.merged(each, open).part)
    return {
      ...(types.length > 0 && { type: types.length === 1 ? types[0] : types }),
      ...said,
      ...(values.length > 0 && values.length <= this.detail.choices && { enum: values }),
      ...(typeof part.minimum === 'number' && isTelling(part.minimum) && { minimum: part.minimum }),
      ...(typeof part.maximum === 'number' && isTelling(part.maximum) && { maximum: part.maximum }),
      ...(types.includes('array') && { items: isDeep ? {} : this.part(itemOf(part), depth + 1, open) }),
      ...(types.includes('object') &&
        (isDeep ? { additionalProperties: true } : this.fields(joined(part, choices), depth, open))),
    }
  }

  private fields(part: Part, depth: number, open: readonly string[]): Part {
    const listed = Object.entries(propertiesIn(part)).filter(([, each]) => each !== false)
    const required = requiredOf(part)
    const unlisted = required.filter((name) => !listed.some(([key]) => key === name))
    const properties = [...listed, ...unlisted.map((name) => [name, true] as const)]
    const { additionalProperties: more, patternProperties } = part
    // llama.cpp allows no other keys unless it is told to.
    const isOpen = more === true || patternProperties || (more === undefined && !part.properties && depth > 0)
    const others = isOpen ? {} : isMapping(more) ? this.part(more, depth + 1, open) : undefined
    return {
      ...(properties.length > 0 && {
        properties: Object.fromEntries(
          properties.map(([key, each]) => [key, this.part(each, depth + 1, open)]),
        ),
      }),
      ...(required.length > 0 && { required }),
      ...(others && { additionalProperties: Object.keys(others).length > 0 ? others : true }),
    }
  }

  private descriptionOf(part: Part): string {
    const limits = SAID_IN_WORDS.flatMap((key) => {
      const text = isPlain(part[key]) ? `${key}: ${String(part[key])}` : ''
      return text !== '' && text.length <= MAX_LIMIT_CHARS ? [text] : []
    })
    const own = typeof part.description === 'string' ? part.description : ''
    return this.words(`${own}${limits.length > 0 ? ` (${limits.join(', ')})` : ''}`)
  }

  private defaultOf(part: Part): Part {
    return isPlain(part.default) && String(part.default).length <= this.detail.descriptionChars
      ? { default: part.default }
      : {}
  }

  /** Half of a character makes a provider refuse the whole request. */
  private words(text: string): string {
    return this.detail.descriptionChars > 0
      ? cutLine(text.trim(), this.detail.descriptionChars).toWellFormed()
      : ''
  }
}

/** Generators write the range of the number's type, which tells a model nothing. */
function isTelling(bound: number): boolean {
  return Math.abs(bound) < Number.MAX_SAFE_INTEGER
}

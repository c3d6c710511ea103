import { isDeepStrictEqual } from 'node:util'
import { isMapping, parseJson } from '../../parse-json'
import { cutLine } from '../../workspace/lines'
import { respelled } from '../names'
import type { Schema } from '../schema'
import { meantName } from './other-names'
import { asSchema, choicesOf, propertiesOf, takesOtherKeys } from './shapes'
import { asksNothing, isHarmless, misspeltName, REMARK } from './unknown'

const DECIMAL = /^[+-]?(\d{1,15}|\d{0,15}\.\d+)$/
const NUMBERS = /-?\d+(\.\d+)?(e[+-]?\d+)?/gi
/** How a list or an object starts, in JSON or in Python. */
const STRUCTURE = /^\s*[[{]\s*(["'[\]{}]|-?\d|$)/

type Entry = [key: string, value: unknown]

/** Reads arguments by their schema. What has one reading gets it, and all else is left for the schema to refuse. */
export class Forgiver {
  readonly problems: string[] = []
  /** The names of unknown arguments that were left out. */
  readonly ignored = new Set<string>()
  private readonly written: string
  private readonly strict: boolean
  private plainNumbers: Map<number, boolean> | undefined
  private outermost: Record<string, unknown> | undefined

  /** `written` is the arguments' JSON. With `strict`, an unknown argument is a problem. */
  constructor(written: string, strict: boolean) {
    this.written = written
    this.strict = strict
  }

  read(value: unknown, schema: Schema): unknown {
    const [only, ...others] = choicesOf(schema).filter(({ type }) => type !== 'null')
    // Where several types fit, as in a cell, "7" and 7 are different wishes.
    if (!only || others.length > 0 || value === null) return value
    const word = typeof value === 'string' ? value.trim() : ''
    switch (only.type) {
      case 'string':
        return this.text(value, only)
      case 'number':
      case 'integer':
        return DECIMAL.test(word) ? Number(word) : value
      case 'boolean':
        return /^(true|false)$/i.test(word) ? /^t/i.test(word) : value
      case 'array':
        return this.list(value, asSchema(only.items))
      case 'object':
        return this.object(structureIn(value) ?? value, only)
      default:
        return value
    }
  }

  private text(value: unknown, schema: Schema): unknown {
    if (typeof value === 'number') return this.isWrittenPlainly(value) ? String(value) : value
    const choices = schema.enum?.filter((choice) => typeof choice === 'string')
    return choices && typeof value === 'string' ? (respelled(value, choices) ?? value) : value
  }

  /** Parsing turns 1.10 into 1.1, which is another text. */
  private isWrittenPlainly(number: number): boolean {
    this.plainNumbers ??= plainNumbersIn(this.written)
    return this.plainNumbers.get(number) ?? false
  }

  private list(given: unknown, item: Schema): unknown {
    const value = structureIn(given) ?? given
    if (Array.isArray(value)) {
      // A bare value among lists could be a row of its own, or one cell of a single row.
      const isMisfit = (each: unknown): boolean =>
        item.type === 'array' && !Array.isArray(structureIn(each) ?? each)
      return value.map((each: unknown) => (isMisfit(each) ? each : this.read(each, item)))
    }
    const isBroken = typeof value === 'string' && STRUCTURE.test(value)
    return isBroken || item.type === 'array' ? value : [this.read(value, item)]
  }

  private object(given: unknown, schema: Schema): unknown {
    if (!isMapping(given) || !schema.properties) return given
    const outermost = (this.outermost ??= given)
    const { known, others } = this.sortOut(given, schema)
    if (takesOtherKeys(schema)) return Object.fromEntries([...others, ...known])

    // As in an edit that names the call's own path again.
    const isRepeated = (key: string): boolean => given !== outermost && given[key] === outermost[key]
    const unknown = others.filter(([key, value]) => !asksNothing(key, value) && !isRepeated(key))
    const absent = [...propertiesOf(schema)].filter(([name]) => !known.has(name))
    // The fields of one item, with no list around them, as in {action: "update", id: 1, status: "completed"}.
    const [list, ...rivals] = absent.filter(([, each]) => unknown.every(([key]) => isInItem(key, each)))
    if (!this.strict && unknown.length > 0 && list && rivals.length === 0) {
      known.set(list[0], this.read(Object.fromEntries(unknown), list[1]))
    } else {
      for (const [key, value] of unknown) this.leaveOut(key, value, [...propertiesOf(schema).keys()], known)
    }
    return Object.fromEntries(known)
  }

  /** `known` is under the real names. */
  private sortOut(given: object, schema: Schema): { known: Map<string, unknown>; others: Entry[] } {
    const properties = propertiesOf(schema)
    const names = [...properties.keys()]
    const isRemark = (key: string): boolean => REMARK.test(key) && !properties.has(key)
    const known = new Map<string, unknown>()
    const others: Entry[] = []
    const contested = new Set<string>()

    // A remark comes last, as it stands in for an argument only where nothing else gives that.
    const entries: Entry[] = Object.entries(given).sort(
      ([a], [b]) => Number(isRemark(a)) - Number(isRemark(b)),
    )
    for (const [key, raw] of entries) {
      // Where a tool takes any key, another name may be meant as it is.
      const name = takesOtherKeys(schema) ? key : (meantName(key, names) ?? key)
      // Beside the argument itself, `regex: true` or an empty text is not a second value for it.
      const isBeside =
        name !== key &&
        name in given &&
        (raw === '' || (typeof raw === 'boolean' && properties.get(name)?.type === 'string'))
      const property = isBeside ? undefined : properties.get(name)
      if (!property) others.push([key, raw])
      if (!property || isLeftOut(raw, property, schema.required?.includes(name))) continue
      const value = this.read(raw, property)
      if (!known.has(name)) known.set(name, value)
      else if (!isDeepStrictEqual(known.get(name), value) && !isRemark(key)) {
        contested.add(name)
      }
    }
    for (const name of contested) {
      const keys = Object.keys(given).filter((each) => meantName(each, names) === name)
      this.problems.push(`${keys.join(' and ')} differ. Give only ${name}`)
    }
    return { known, others }
  }

  private leaveOut(key: string, value: unknown, names: string[], known: Map<string, unknown>): void {
    const shown = cutLine(key, 40)
    const nearest = misspeltName(
      shown,
      names.filter((name) => !known.has(name)),
    )
    if (nearest) this.problems.push(`There is no argument "${shown}". If you mean ${nearest}, use that name`)
    // Arguments that hold others were meant to be heard.
    else if (this.strict ? !isHarmless(key, value, names) : isMapping(value))
      this.problems.push(`There is no argument "${shown}"`)
    else this.ignored.add(shown)
  }
}

/** Whether each number is always written as JavaScript writes it. */
function plainNumbersIn(json: string): Map<number, boolean> {
  const plain = new Map<number, boolean>()
  for (const spelling of json.match(NUMBERS) ?? []) {
    const number = Number(spelling)
    plain.set(number, plain.get(number) !== false && spelling === String(number))
  }
  return plain
}

function isInItem(key: string, list: Schema): boolean {
  return meantName(key, [...propertiesOf(asSchema(list.items)).keys()]) !== undefined
}

/** Many models send null, or a word for it, for an argument that they mean to leave out. */
function isLeftOut(value: unknown, schema: Schema, required = false): boolean {
  const types = choicesOf(schema).map(({ type }) => type)
  if (value === null) return !(required && types.includes('null'))
  const takesText = types.includes('string') || types.includes(undefined)
  if (required || typeof value !== 'string' || (takesText && !schema.enum)) return false
  return !schema.enum?.includes(value) && (schema.enum ? value === '' : /^(|null|None)$/.test(value))
}

/** The list or object that a string holds as JSON. */
function structureIn(value: unknown): unknown {
  return typeof value === 'string' && /^\s*[[{]/.test(value) ? parseJson(value) : undefined
}

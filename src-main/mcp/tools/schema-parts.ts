import { isMapping } from '../../parse-json'

/** A part of a server's schema. Any keyword may hold anything. */
export type Part = Record<string, unknown>

const TYPES = ['string', 'number', 'integer', 'boolean', 'array', 'object', 'null']

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : []
}

export function distinct<Value>(values: Value[]): Value[] {
  return [...new Map(values.map((value) => [JSON.stringify(value), value])).values()]
}

export function isPlain(value: unknown): value is string | number | boolean {
  return ['string', 'number', 'boolean'].includes(typeof value)
}

/** How generators write "or left out". */
export function isNever(part: unknown): boolean {
  return part === false || JSON.stringify(isMapping(part) && part.not) === '{}'
}

export function propertiesIn({ properties }: Part): Part {
  return isMapping(properties) ? properties : {}
}

/** The oldest drafts mark a property itself. */
export function requiredOf(part: Part): string[] {
  const marked = Object.entries(propertiesIn(part)).filter(
    ([, each]) => isMapping(each) && each.required === true,
  )
  const names = [...listOf(part.required), ...marked.map(([name]) => name)]
  return [...new Set(names.filter((name) => typeof name === 'string'))]
}

/** Empty where it lists none, or lists objects. */
export function valuesOf(part: Part): unknown[] {
  const values = 'const' in part ? [part.const] : listOf(part.enum)
  return values.every((value) => value === null || isPlain(value)) ? [...new Set(values)] : []
}

/** Those that it states, or else that its other keywords imply. Empty for any value. */
export function typesOf(part: Part): string[] {
  const written = [part.type].flat().map((type) => (typeof type === 'string' ? type.toLowerCase() : ''))
  const stated = written.filter((type) => TYPES.includes(type))
  const implied = [
    ...(part.properties || part.additionalProperties ? ['object'] : []),
    ...(part.items || part.prefixItems ? ['array'] : []),
    ...valuesOf(part).map((value) => (value === null ? 'null' : typeof value)),
  ]
  const types = stated.length > 0 ? stated : implied
  return [...new Set(types.length > 0 && part.nullable === true ? [...types, 'null'] : types)]
}

/** A tuple becomes a list of any of its members. */
export function itemOf({ items, prefixItems }: Part): unknown {
  const members = [...listOf(prefixItems), ...listOf(items)]
  return members.length > 0 ? { anyOf: [...members, ...(isMapping(items) ? [items] : [])] } : items
}

/** What fits both, as far as their properties go. Of other keywords, the second's hold. */
export function both(first: Part, second: Part): Part {
  const stated = Object.entries(second).filter(([, value]) => value !== undefined)
  const required = [...listOf(first.required), ...listOf(second.required)]
  const properties = gathered([first, second], 'allOf')
  return {
    ...first,
    ...Object.fromEntries(stated),
    ...(Object.keys(properties).length > 0 && { properties }),
    ...(required.length > 0 && { required }),
  }
}

/** One object that takes what any of its choices does. */
export function joined(part: Part, choices: Part[]): Part {
  if (choices.length === 0) return part
  const [first = [], ...others] = choices.map(requiredOf)
  const required = first.filter((name) => others.every((each) => each.includes(name)))
  return both(part, { properties: gathered(choices, 'anyOf'), required })
}

function gathered(parts: Part[], keyword: 'allOf' | 'anyOf'): Part {
  const versions = new Map<string, unknown[]>()
  for (const [name, each] of parts.flatMap((part) => Object.entries(propertiesIn(part))))
    versions.set(name, [...(versions.get(name) ?? []), each])
  return Object.fromEntries(
    [...versions].map(([name, all]) => [name, all.length === 1 ? all[0] : { [keyword]: all }]),
  )
}

import { isMapping, parseJson } from '../../parse-json'
import { findTool } from '../names'
import { schemaOf } from '../schema'
import type { Tool } from '../tool'
import { propertiesOf } from './shapes'

const WRAPPERS = ['arguments', 'args', 'input', 'parameters', 'params']
const MAX_LAYERS = 4

/** The arguments themselves, where they were encoded twice or put inside something else. */
export function unwrap(given: unknown, tool: Tool, layers = MAX_LAYERS): unknown {
  const inner = layers > 0 ? inside(given, tool) : undefined
  const found = inner === undefined ? undefined : unwrap(inner, tool, layers - 1)
  return isMapping(found) ? found : (given ?? {})
}

function inside(given: unknown, tool: Tool): unknown {
  if (typeof given === 'string') return parseJson(given)
  if (Array.isArray(given)) return given.length === 1 ? (given[0] ?? undefined) : undefined
  if (!isMapping(given)) return undefined
  const properties = propertiesOf(schemaOf(tool))
  const isLabel = ([key, value]: [string, unknown]): boolean =>
    key === 'name' && !properties.has(key) && typeof value === 'string' && findTool(value, [tool]) === tool
  const [only, ...others] = Object.entries(given).filter((entry) => !isLabel(entry))
  if (!only || others.length > 0) return undefined
  const [key, value] = only
  return WRAPPERS.includes(key) && !properties.has(key) ? (value ?? undefined) : undefined
}

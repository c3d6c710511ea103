import { stripVTControlCharacters } from 'node:util'
import { hideKeys } from '../known-keys'
import { cutLine, flatten, toLf } from '../workspace/lines'

/** A call to a package's or a server's tool in one line, such as "unit_price: total 12, units 4". */
export function headline(name: string, args: unknown): string {
  const shown = Object.entries(args as Record<string, unknown>).flatMap(([key, value]) => {
    if (typeof value === 'object') return Array.isArray(value) ? [`${key} (${value.length})`] : []
    return [`${key} ${cutLine(typeof value === 'string' ? value : JSON.stringify(value), 60)}`]
  })
  return shown.length === 0 ? name : `${name}: ${cutLine(flatten(shown.join(', ')), 100)}`
}

/** What such a tool printed, fit for a screen. */
export function cleanOutput(printed: string): string {
  return hideKeys(toLf(stripVTControlCharacters(printed)).replace(/[^\P{Cc}\n\t]/gu, ''))
}

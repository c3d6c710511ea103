import { isMapping } from '../../parse-json'
import { isBlank, switchOf } from '../schema'

/** Loom's name for each key first, and then what other programs call it. */
export const SPELLINGS = {
  type: ['type', 'transport', 'transportType'],
  command: ['command'],
  args: ['args'],
  env: ['env', 'environment'],
  cwd: ['cwd'],
  url: ['url', 'serverUrl', 'httpUrl'],
  headers: ['headers', 'http_headers'],
  oauth: ['oauth', 'auth'],
  timeout: ['timeout'],
  disabled: ['disabled'],
  enabled: ['enabled'],
  disabled_tools: ['disabled_tools', 'disabledTools', 'excludeTools'],
} as const

export type Field = keyof typeof SPELLINGS

/** Why a server cannot start, at the key that is to blame. No message quotes a value, which may be a secret. */
export class Fault extends Error {
  readonly key: string | undefined

  constructor(key: string | undefined, message: string) {
    super(message)
    this.key = key
  }
}

/** A server's keys under any of their spellings. Each value in them is text, as YAML and JSON are read here. */
export class Fields {
  private readonly data: Record<string, unknown>

  constructor(data: Record<string, unknown>) {
    this.data = data
  }

  value(field: Field): unknown {
    const value = this.data[this.keyOf(field)]
    return isBlank(value) ? undefined : value
  }

  fault(field: Field, message: string): Fault {
    return new Fault(this.keyOf(field), message)
  }

  text(field: Field): string | undefined {
    const value = this.value(field)
    if (value === undefined || typeof value === 'string') return value?.trim() || undefined
    throw this.fault(
      field,
      'Expected text. Put quotes around a value that holds ": " or starts with a bracket',
    )
  }

  flag(field: Field): boolean | undefined {
    const value = this.value(field)
    if (value === undefined) return undefined
    if (!switchOf(value)) throw this.fault(field, 'Expected true or false')
    return switchOf(value) === 'on'
  }

  list(field: Field): string[] {
    const items: unknown[] = [this.value(field) ?? []].flat()
    if (items.every((item) => typeof item === 'string')) return items
    throw this.fault(
      field,
      'Expected a list of texts. Put quotes around ~, and around an item with ": " or { }',
    )
  }

  pairs(field: Field): Record<string, string> {
    const value = this.value(field) ?? []
    const pairs = Array.isArray(value)
      ? value.map(pairOf)
      : isMapping(value)
        ? Object.entries(value)
        : [pairOf(value)]
    return Object.fromEntries(
      pairs.map(([name, text]) => {
        if (name.trim() === '') throw this.fault(field, 'Expected names with values, each as "NAME: value"')
        if (text !== null && typeof text !== 'string')
          throw this.fault(field, `Expected text for ${name}. Put quotes around its value`)
        return [name.trim(), text ?? '']
      }),
    )
  }

  /** The spelling that is in use. */
  keyOf(field: Field): string {
    return SPELLINGS[field].find((key) => !isBlank(this.data[key])) ?? field
  }
}

/** From `NAME=value` or `Name: value`. The name is empty for anything else. */
export function pairOf(line: unknown): [string, string] {
  const [, name = '', value = ''] =
    /^([^\s=:]+)(?:=|:\s*)(.*)$/s.exec(typeof line === 'string' ? line : '') ?? []
  return [name, value]
}

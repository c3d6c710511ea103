import type { Require } from './protocol'

export interface Wording {
  result(value: unknown): string
  failure(error: unknown): string
}

/** Runs in the child, and uses nothing outside itself. `root` is the package's folder, as a path and as a URL. */
export function wordingOf(need: Require, roots: string[]): Wording {
  const { inspect } = need('node:util')

  function plain(_key: string, value: unknown): unknown {
    if (typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value))) return `${value}`
    if (value instanceof Error) return value.message
    if (value instanceof Map) return Object.fromEntries(value)
    return value instanceof Set ? [...value] : value
  }

  function result(value: unknown): string {
    if (value === undefined) return ''
    if (typeof value === 'string') return value
    if (typeof value === 'number' || typeof value === 'bigint') return String(value)
    if (value instanceof Error) throw value
    if (value instanceof Uint8Array) {
      const text = new TextDecoder().decode(value)
      return /[\0\ufffd]/.test(text) ? `(${value.length} bytes that are not text)` : text
    }
    try {
      return JSON.stringify(value, plain) ?? inspect(value)
    } catch {
      // It holds itself.
      return inspect(value, { depth: 6 })
    }
  }

  /** With the place in the package's own code, where the stack names one. */
  function failure(error: unknown): string {
    if (!(error instanceof Error)) return typeof error === 'string' ? error : inspect(error)
    const cause = error.cause instanceof Error ? ` (${error.cause.message})` : ''
    const place = (error.stack ?? '')
      .split('\n')
      .filter((line) => /^\s+at /.test(line))
      .flatMap((line) => roots.flatMap((root) => line.split(root).slice(1)))
      .map((rest) => /^[\\/](?!node_modules)(.+?:\d+):\d+/.exec(rest)?.[1])
      .find(Boolean)
    const kind = error.name === 'Error' ? '' : `${error.name}: `
    return `${kind}${error.message}${cause}${place ? ` (${place.replaceAll('\\', '/')})` : ''}`
  }

  return { result, failure }
}

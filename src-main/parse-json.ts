/** JSON.parse takes any depth, but JSON.stringify, a comparison or a copy of the value would overflow the stack. */
const MAX_DEPTH = 500

/** Throws a SyntaxError that says what is wrong. */
export function readJson(text: string): unknown {
  const value: unknown = JSON.parse(text)
  if (text.length > 2 * MAX_DEPTH && isTooDeep(value, MAX_DEPTH))
    throw new SyntaxError(`nested more than ${MAX_DEPTH} levels deep`)
  return value
}

/** Undefined where the text is not JSON. Broken JSON is never mended. */
export function parseJson(text: string): unknown {
  try {
    return readJson(text)
  } catch (error) {
    if (error instanceof SyntaxError) return undefined
    throw error
  }
}

function isTooDeep(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false
  return levels === 0 || Object.values(value).some((inner) => isTooDeep(inner, levels - 1))
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

import { z } from 'zod'
import { LoomError } from './errors'

/** Parses outside data, or throws an error that names each wrong field. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  // Most of these schemas are used a few times, which does not pay for compiling them.
  const parsed = schema.safeParse(input, { jitless: true })
  if (parsed.success) return parsed.data
  const problems = parsed.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message,
  )
  throw new LoomError('invalid_input', problems.join('; '), { cause: parsed.error })
}

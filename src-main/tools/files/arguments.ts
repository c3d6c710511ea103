import { z } from 'zod'

export const PathArgument = z.string().min(1)

/** Small models often put numbers and booleans in quotes. */
export const Amount = z.coerce.number().min(0)
export const Count = Amount.int()
export const Flag = z.preprocess(
  (value) => (typeof value === 'string' && /^(true|false)$/i.test(value) ? /^t/i.test(value) : value),
  z.boolean(),
)

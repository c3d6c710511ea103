import { z } from 'zod'

export const PathArgument = z.string().min(1)
export const Amount = z.number().min(0)
export const Count = Amount.int()
export const Flag = z.boolean()

import { z } from 'zod'

export const MAX_PAGE = 1000

/** Numbers arrive as text in a URL. */
export const WholeNumber = z.coerce.number<number>().int()

export const PageQuery = z.object({
  limit: WholeNumber.min(1).max(MAX_PAGE).default(100),
  cursor: z.string().max(200).optional(),
})
export type PageQuery = z.infer<typeof PageQuery>

export interface Page<Item> {
  items: Item[]
  next_cursor: string | null
}

export function pageOf<Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> {
  return z.object({ items: z.array(item), next_cursor: z.string().nullable() })
}

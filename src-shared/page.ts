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

/** Every page of a list, in the order in which they come. */
export async function allPages<Item>(
  read: (query: PageQuery) => Promise<Page<Item>>,
  limit = MAX_PAGE,
): Promise<Item[][]> {
  const pages: Item[][] = []
  let cursor: string | undefined
  do {
    const page = await read({ limit, cursor })
    pages.push(page.items)
    cursor = page.next_cursor ?? undefined
  } while (cursor !== undefined)
  return pages
}

export async function allItems<Item>(read: (query: PageQuery) => Promise<Page<Item>>): Promise<Item[]> {
  return (await allPages(read)).flat()
}

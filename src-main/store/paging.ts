import type { Page, PageQuery } from '@shared/page'
import { LoomError } from '../errors'

/** `rows` is the answer to a query for one more than `limit`. */
export function toPage<Item>(rows: Item[], limit: number, cursorOf: (last: Item) => string): Page<Item> {
  const items = rows.slice(0, limit)
  const last = items.at(-1)
  return { items, next_cursor: rows.length > limit && last !== undefined ? cursorOf(last) : null }
}

/** A cursor is a whole number, then optionally a colon and a key that breaks ties. */
export function readCursor(cursor: string | undefined, start: number): { at: number; key: string } {
  if (cursor === undefined) return { at: start, key: '' }
  const match = /^(\d{1,15})(?::(.*))?$/s.exec(cursor)
  if (!match) throw new LoomError('invalid_input', 'cursor: Use the next_cursor of the page before.')
  return { at: Number(match[1]), key: match[2] ?? '' }
}

/** For a list that is all in memory, and has no key to go on from. */
export function pageOfList<Item>(items: Item[], { limit, cursor }: PageQuery): Page<Item> {
  const { at } = readCursor(cursor, 0)
  return toPage(items.slice(at), limit, () => String(at + limit))
}

import { z } from 'zod'
import { readKept, writeKept } from '../../ui/kept'
import type { Row } from '../rows'
import { LIVE_ROW, rowsIn } from './anchor'
import type { ScrollerParts } from './scroller'

/** A row, and how far below the top of the view it starts. */
const ReadingPlace = z.object({ seq: z.number(), key: z.string(), offset: z.number() })
export type ReadingPlace = z.infer<typeof ReadingPlace>

/** Undefined for a session that was left at its end. */
export function placeOf(sessionId: string): ReadingPlace | undefined {
  return readKept(sessionStorage, `reading ${sessionId}`, ReadingPlace)
}

export function keepPlace(sessionId: string, place: ReadingPlace | undefined): void {
  writeKept(sessionStorage, `reading ${sessionId}`, place)
}

/** A row that starts in view is preferred, as the card above it may be folded next time. */
export function placeInView({ viewport, content }: ScrollerParts, rows: Row[]): ReadingPlace | undefined {
  const view = viewport.getBoundingClientRect()
  const stored = rowsIn(content).filter(({ dataset }) => dataset.row !== LIVE_ROW)
  const above = stored.filter((element) => element.getBoundingClientRect().top < view.bottom)
  const element = above.find((element) => element.getBoundingClientRect().top >= view.top) ?? above.at(-1)
  const row = rows.find(({ key }) => key === element?.dataset.row)
  return (
    element && row && { seq: row.seq, key: row.key, offset: element.getBoundingClientRect().top - view.top }
  )
}

export function scrollToPlace({ viewport, content }: ScrollerParts, { key, offset }: ReadingPlace): void {
  const element = rowsIn(content).find(({ dataset }) => dataset.row === key)
  if (!element) return
  viewport.scrollTop += element.getBoundingClientRect().top - viewport.getBoundingClientRect().top - offset
}

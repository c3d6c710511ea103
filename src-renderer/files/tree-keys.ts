import type { Row } from './rows'

const PAGE_ROWS = 12

/** To another row, or to open or close the present one. */
export type Move = { to: number } | 'toggle'

/** The keys of a tree, as the ARIA practices have them. Undefined for any other. */
export function moveFor(key: string, rows: readonly Row[], at: number): Move | undefined {
  const row = rows[at]
  if (!row) return undefined
  const to = (index: number): Move => ({ to: Math.max(0, Math.min(index, rows.length - 1)) })
  switch (key) {
    case 'ArrowDown':
      return to(at + 1)
    case 'ArrowUp':
      return to(at - 1)
    case 'PageDown':
      return to(at + PAGE_ROWS)
    case 'PageUp':
      return to(at - PAGE_ROWS)
    case 'Home':
      return to(0)
    case 'End':
      return to(rows.length)
    case 'ArrowRight':
      if (row.isOpen === false) return 'toggle'
      return to((rows[at + 1]?.level ?? 0) > row.level ? at + 1 : at)
    case 'ArrowLeft':
      if (row.isOpen) return 'toggle'
      return to(
        row.level === 1 ? at : rows.findLastIndex(({ level }, index) => index < at && level < row.level),
      )
    default:
      return undefined
  }
}

/** The row whose name starts with what was typed. One letter, also if repeated, goes on to the next such row. */
export function rowStarting(typed: string, rows: readonly Row[], at: number): number {
  const isOneLetter = new Set(typed).size === 1
  const start = (isOneLetter ? typed.charAt(0) : typed).toLowerCase()
  for (let step = isOneLetter ? 1 : 0; step < rows.length; step++) {
    const index = (at + step) % rows.length
    if (rows[index]?.name.toLowerCase().startsWith(start)) return index
  }
  return at
}

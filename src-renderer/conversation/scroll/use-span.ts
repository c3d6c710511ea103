import { useMemo, useState } from 'react'
import type { Row } from '../rows'
import { LIVE_ROW } from './anchor'
import { type Span, spanAround } from './span'

/** By keys, as rows come and go at both ends. Without `last`, the span grows with the conversation. */
interface Bounds {
  first?: string
  last?: string
}

/** The rows to draw. They always hold the row `dueKey`, which is about to be scrolled to. */
export function useSpan(rows: Row[], dueKey: string | undefined): [Span, (span: Span) => void] {
  const [bounds, setBounds] = useState<Bounds>({})

  function setSpan({ start, end }: Span): void {
    const next = { first: rows[start]?.key, last: end < rows.length ? rows[end - 1]?.key : undefined }
    if (next.first !== bounds.first || next.last !== bounds.last) setBounds(next)
  }

  const span = useMemo(() => spanOf(rows, bounds, dueKey), [rows, bounds, dueKey])
  setSpan(span)
  return [span, setSpan]
}

function spanOf(rows: Row[], { first, last }: Bounds, dueKey: string | undefined): Span {
  const indexOf = (key?: string): number =>
    key === undefined ? -1 : rows.findLastIndex((row) => row.key === key)
  const [start, lastIndex] = [indexOf(first), indexOf(last)]
  const end = lastIndex < 0 ? rows.length : lastIndex + 1
  const due = dueKey === LIVE_ROW ? rows.length - 1 : indexOf(dueKey)
  if (start >= 0 && start < end && (due < 0 || (due >= start && due < end))) return { start, end }
  return spanAround(due < 0 ? rows.length : due, rows.length)
}

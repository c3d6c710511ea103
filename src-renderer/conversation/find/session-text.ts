import type { Live } from '@shared/live'
import type { Row } from '../rows'
import { LIVE_ROW } from '../scroll/anchor'
import type { Hit } from './hits'
import { draftText, type RowText, rowText } from './row-text'

/** After this long, the search lets keys and frames go first. */
const SLICE_MS = 8

interface Known extends RowText {
  pattern?: RegExp
  count: number
  /** The text that `count` is of. */
  counted: string
}

/** The text of a session's rows. A stored row is read once, and counted once for each pattern. */
export class SessionText {
  private readonly stored = new Map<string, Known>()
  private readonly changing = new Map<string, Known>()

  /** Undefined if the search was given up. */
  async search(
    rows: Row[],
    live: Live,
    pattern: RegExp,
    isWanted: () => boolean,
  ): Promise<Hit[] | undefined> {
    const hits: Hit[] = []
    let sliceEnd = performance.now() + SLICE_MS
    for (const [index, row] of rows.entries()) {
      const count = countIn(this.stored.get(row.key) ?? this.read(row, live), pattern)
      if (count > 0) hits.push({ key: row.key, index, count })
      if (performance.now() < sliceEnd) continue
      await new Promise((resolve) => setTimeout(resolve))
      if (!isWanted()) return undefined
      sliceEnd = performance.now() + SLICE_MS
    }
    const draft = uncounted(draftText(live))
    this.changing.set(LIVE_ROW, draft)
    const count = countIn(draft, pattern)
    return count > 0 ? [...hits, { key: LIVE_ROW, index: rows.length, count }] : hits
  }

  /** The text in which a row's matches were counted. */
  countedIn(key: string): string {
    return (this.stored.get(key) ?? this.changing.get(key))?.counted ?? ''
  }

  private read(row: Row, live: Live): Known {
    const known = uncounted(rowText(row, live))
    const kept = row.type === 'open-call' ? this.changing : this.stored
    kept.set(row.key, known)
    return known
  }
}

function uncounted(text: RowText): Known {
  return { ...text, count: 0, counted: '' }
}

function countIn(known: Known, pattern: RegExp): number {
  if (known.pattern === pattern) return known.count
  const { shown, told } = known
  const counted = told === undefined || shown.search(pattern) >= 0 ? shown : told
  return Object.assign(known, { pattern, counted, count: counted.match(pattern)?.length ?? 0 }).count
}

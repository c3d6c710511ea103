import { DrawnText } from '../drawn-text'
import { patternOf } from '../rows'
import { rowsIn } from '../scroll/anchor'
import { bringIntoView } from '../scroll/bring-into-view'
import type { Scroller } from '../scroll/scroller'
import { drawnMatch } from './drawn-match'
import type { SessionText } from './session-text'
import { useFind } from './store'

const MOST_MARKS_IN_ROW = 2000

interface Marked {
  drawn: DrawnText
  matches: RegExpExecArray[]
  ranges: StaticRange[]
}

/** Marks the matches in and around the view, and scrolls to the present one. Returns the way to stop. */
export function markMatches(scroller: Scroller, text: SessionText): () => void {
  const { viewport, content } = scroller.parts
  let known = new WeakMap<Element, Marked>()
  let frame = 0

  function markedIn(row: Element, pattern: RegExp): Marked {
    const cached = known.get(row)
    if (cached) return cached
    const drawn = new DrawnText(row)
    const matches = [...drawn.text.matchAll(pattern)]
    const marked = {
      drawn,
      matches,
      ranges: matches.slice(0, MOST_MARKS_IN_ROW).map((match) => drawn.rangeOf(match)),
    }
    known.set(row, marked)
    return marked
  }

  function presentIn(row: HTMLElement, pattern: RegExp, nth: number): StaticRange | undefined {
    const { drawn, matches } = markedIn(row, pattern)
    const match = drawnMatch(matches, [...text.countedIn(row.dataset.row ?? '').matchAll(pattern)], nth)
    return match && drawn.rangeOf(match)
  }

  function draw(): void {
    frame = 0
    const { answered, present, isDue, hits } = useFind.getState()
    const pattern = patternOf([answered])
    if (!pattern) return unmark()
    const rows = rowsIn(content)
    const presentRow = rows.find(({ dataset }) => dataset.row === present?.key)
    const range = present && presentRow && presentIn(presentRow, pattern, present.nth)
    if (isDue) {
      if (presentRow) scroller.lead(() => bringIntoView(range ?? presentRow))
      useFind.setState({ isDue: false })
    }
    const view = viewport.getBoundingClientRect()
    const keys = new Set(hits.map(({ key }) => key))
    const near = rows.filter((row) => {
      const { top, bottom } = row.getBoundingClientRect()
      return (
        keys.has(row.dataset.row ?? '') && bottom > view.top - view.height && top < view.bottom + view.height
      )
    })
    highlight(
      'match',
      near.flatMap((row) => markedIn(row, pattern).ranges),
    )
    highlight('present-match', range ? [range] : [], 1)
  }

  function request(): void {
    frame ||= requestAnimationFrame(draw)
  }

  const edits = new MutationObserver((records) => {
    for (const row of content.children)
      if (records.some(({ target }) => row.contains(target))) known.delete(row)
    request()
  })
  edits.observe(content, { subtree: true, childList: true, characterData: true })
  viewport.addEventListener('scroll', request, { passive: true })
  const unsubscribe = useFind.subscribe(({ answered }, before) => {
    if (answered !== before.answered) known = new WeakMap()
    request()
  })
  request()

  return () => {
    unsubscribe()
    edits.disconnect()
    viewport.removeEventListener('scroll', request)
    cancelAnimationFrame(frame)
    unmark()
  }
}

/** A browser without highlights still counts the matches and scrolls to them. */
function highlight(name: string, ranges: StaticRange[], priority = 0): void {
  if (!('highlights' in CSS)) return
  const marks = Object.assign(new Highlight(), { priority })
  for (const range of ranges) marks.add(range)
  if (marks.size > 0) CSS.highlights.set(name, marks)
  else CSS.highlights.delete(name)
}

function unmark(): void {
  highlight('match', [])
  highlight('present-match', [])
}

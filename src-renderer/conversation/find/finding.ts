import { coalesced } from '../../ui/coalesced'
import { LONG_PAGE } from '../feed'
import { patternOf, type Row, toRows } from '../rows'
import { rowsIn } from '../scroll/anchor'
import type { Scroller } from '../scroll/scroller'
import { conversationFeed, useConversation } from '../store'
import { carriedOver, type Hit, matchAt, matchNear, ordinalOf } from './hits'
import { markMatches } from './marks'
import { SessionText } from './session-text'
import { goToMatch, useFind } from './store'

/** A stream changes with every frame, which is more often than a count needs to. */
const STREAM_PAUSE_MS = 300

/** Keeps the hits true to the query and the session, whose earlier pages it loads. Returns the way to stop. */
export function startFinding(scroller: Scroller): () => void {
  const text = new SessionText()
  let isStopped = false
  let sought: { query: string; pattern: RegExp | null } = { query: '', pattern: null }
  let timer: number | undefined

  const search = coalesced(async () => {
    const { query } = useFind.getState()
    const { view } = useConversation.getState()
    const isWanted = (): boolean => !isStopped && useFind.getState().query === query
    if (!view || !isWanted()) return
    if (query !== sought.query) sought = { query, pattern: patternOf([query]) }
    const rows = toRows(view.messages.items)
    const hits = sought.pattern ? await text.search(rows, view.live, sought.pattern, isWanted) : []
    if (hits && isWanted())
      publish(query, hits, view.messages.next_cursor === null, () => lastInView(scroller, rows))
  })

  const loadEarlier = coalesced(async () => {
    if (!isStopped && useFind.getState().query.trim() !== '') await conversationFeed.loadEarlier(LONG_PAGE)
  })

  function update(): void {
    clearTimeout(timer)
    timer = undefined
    search()
    loadEarlier()
  }

  const stops = [
    markMatches(scroller, text),
    useFind.subscribe(({ query }, before) => query !== before.query && update()),
    useConversation.subscribe(({ view }, before) => {
      if (view?.messages !== before.view?.messages) update()
      else if (view?.live !== before.view?.live) timer ??= window.setTimeout(update, STREAM_PAUSE_MS)
    }),
  ]
  update()

  return () => {
    isStopped = true
    clearTimeout(timer)
    for (const stop of stops) stop()
  }
}

/** Only a new query, or its first match, moves the view. */
function publish(answered: string, hits: Hit[], isComplete: boolean, rowInView: () => number): void {
  const before = useFind.getState()
  const { present } = before
  if (present && answered === before.answered) {
    const kept = carriedOver(present, before.hits, hits)
    useFind.setState({ hits, isComplete, present: kept, ...(kept && { unfoldedKey: kept.key }) })
    return
  }
  const ordinal = present ? ordinalOf(hits, present) : -1
  const match = ordinal >= 0 ? matchAt(hits, ordinal) : matchNear(hits, rowInView())
  useFind.setState({ hits, isComplete, answered, present: match })
  // Words that a stream brings later must not pull the user away from what they are reading.
  if (answered !== before.answered || !before.isComplete) goToMatch(match)
}

/** The index of the last row that is on screen. */
function lastInView({ parts }: Scroller, rows: Row[]): number {
  const { bottom } = parts.viewport.getBoundingClientRect()
  const below = rowsIn(parts.content).filter((row) => row.getBoundingClientRect().top >= bottom)
  const keys = new Set(below.map(({ dataset }) => dataset.row))
  const first = rows.findIndex(({ key }) => keys.has(key))
  return first < 0 ? rows.length : first - 1
}

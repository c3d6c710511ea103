import type { Message } from '@shared/messages'
import type { Page } from '@shared/page'
import { ArrowDown } from 'lucide-react'
import {
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useMemo,
  useRef,
} from 'react'
import { useDrafts } from '../composer/store'
import { Button } from '../ui/button'
import { Loading } from '../ui/feedback'
import { useIsFormatted } from '../ui/markdown/markdown'
import { Finder } from './find/finder'
import { useFind } from './find/store'
import { History } from './history'
import { LiveTurn } from './live-turn'
import { focusMessage } from './message-keys'
import { toRows, withTurnEnds } from './rows'
import { LIVE_ROW } from './scroll/anchor'
import { keepPlace, placeInView, scrollToPlace } from './scroll/reading-place'
import type { Position, Scroller } from './scroll/scroller'
import { selectedIn } from './scroll/selection'
import { fitted, spanAround } from './scroll/span'
import { useDestination } from './scroll/use-destination'
import { useEarlier, useLettingGo } from './scroll/use-pages'
import { useScroller } from './scroll/use-scroller'
import { useSpan } from './scroll/use-span'
import { useIsReadOnly, useShown } from './shown'
import { dropSpotlight, isWorking } from './store'

export function Transcript({ label, messages }: { label: string; messages: Page<Message> }): ReactNode {
  const isReadOnly = useIsReadOnly()
  const sessionId = useShown((state) => state.sessionId)
  const branches = useShown((state) => state.branches)
  const working = useShown(isWorking)
  const isFinding = useFind(({ isOpen }) => isOpen && !isReadOnly)
  const rows = useMemo(() => {
    const stored = toRows(messages.items, branches)
    return isReadOnly ? stored : withTurnEnds(stored, working)
  }, [messages.items, branches, isReadOnly, working])

  const { dueKey, isSeeking, spotlitKey, place, dropPlace } = useDestination(messages)
  const [span, setSpan] = useSpan(rows, dueKey)
  const { start, end } = span
  const showsLatest = end === rows.length
  const earlier = useEarlier()
  const { viewport, scroller, following, isAway } = useScroller(onMove)
  useLettingGo(messages, following && !isFinding && !isSeeking && dueKey === undefined)

  const hasPlace = useRef(true)
  function onMove(position: Position, { parts }: Scroller): void {
    if (dueKey !== undefined || isSeeking) return
    // A transcript that no parent limits is always at its top.
    const nearTop = position.nearTop && !(isReadOnly && position.following)
    const isSelecting = !position.following && selectedIn(parts.content) !== null
    setSpan(fitted(span, rows.length, { ...position, nearTop, isSelecting }))
    if (nearTop && start === 0) earlier.loadUnasked()
    if (isReadOnly || sessionId === null || (position.following && !hasPlace.current)) return
    hasPlace.current = !position.following
    keepPlace(sessionId, position.following ? undefined : placeInView(parts, rows.slice(start, end)))
  }

  useLayoutEffect(() => {
    scroller.current?.update({ showsLatest, isWorking: working })
  }, [scroller, showsLatest, working, rows, span, isSeeking])

  const isFormatted = useIsFormatted()
  useLayoutEffect(() => {
    const { current } = scroller
    if (!current || !place || isSeeking || !isFormatted) return
    if (rows.some(({ key }) => key === place.key)) current.lead(() => scrollToPlace(current.parts, place))
    dropPlace()
  })

  function toLatest(): void {
    if (!isReadOnly) dropSpotlight()
    dropPlace()
    scroller.current?.follow()
    if (!showsLatest) setSpan(spanAround(rows.length, rows.length))
  }

  const onSend = useEffectEvent(() => isReadOnly || toLatest())
  useEffect(() => useDrafts.subscribe((now, before) => now.sent !== before.sent && onSend()), [])

  function showEarlier(): void {
    scroller.current?.hold()
    viewport.current?.focus({ preventScroll: true })
    if (start === 0) earlier.load()
    else
      setSpan(
        fitted(span, rows.length, { following: false, nearTop: true, nearEnd: false, isSelecting: true }),
      )
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const { key, altKey, shiftKey, target, currentTarget } = event
    if (event.defaultPrevented || shiftKey || !(target instanceof Element)) return
    if (!currentTarget.contains(target) || target.matches('input, textarea')) return
    if (altKey && key === 'ArrowUp') focusMessage(currentTarget, -1)
    else if (altKey && key === 'ArrowDown') focusMessage(currentTarget, 1)
    else if (key === 'End' && (target === currentTarget || target.matches('article'))) jump()
    else return
    event.preventDefault()
  }

  /** What has the focus is about to go. */
  function jump(): void {
    viewport.current?.focus({ preventScroll: true })
    toLatest()
  }

  return (
    <>
      <div
        ref={viewport}
        className="transcript"
        role="region"
        aria-label={label}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div className="column">
          {place && isSeeking ? (
            <Loading>Going back to where you were…</Loading>
          ) : (
            <>
              {(start > 0 || messages.next_cursor !== null) && (
                <Button look="quiet" className="load-earlier" onClick={showEarlier}>
                  Show earlier messages
                </Button>
              )}
              <History rows={rows} span={span} spotlitKey={spotlitKey} following={following} />
              <div className="entry" data-row={LIVE_ROW}>
                {showsLatest && <LiveTurn />}
              </div>
            </>
          )}
        </div>
        <div className="scroll-prop" />
      </div>
      {(isAway || !showsLatest) && (
        <Button className="jump-to-latest" icon={ArrowDown} onClick={jump}>
          Jump to latest
        </Button>
      )}
      {isFinding && <Finder scroller={scroller} />}
    </>
  )
}

import { type RefObject, useEffectEvent, useLayoutEffect, useRef, useState } from 'react'
import { type Position, Scroller } from './scroller'
import { keepSelection } from './selection'

interface Scrolling {
  viewport: RefObject<HTMLDivElement | null>
  scroller: RefObject<Scroller | null>
  following: boolean
  isAway: boolean
}

/** For a viewport whose two children are the content and the scroller's prop. */
export function useScroller(onMove: (position: Position, scroller: Scroller) => void): Scrolling {
  const viewport = useRef<HTMLDivElement>(null)
  const scroller = useRef<Scroller>(null)
  const [following, setFollowing] = useState(true)
  const [isAway, setAway] = useState(false)

  const report = useEffectEvent((position: Position, source: Scroller) => {
    setFollowing(position.following)
    setAway(position.isAway)
    onMove(position, source)
  })

  useLayoutEffect(() => {
    const [content, prop] = viewport.current?.children ?? []
    if (!viewport.current || !(content instanceof HTMLElement && prop instanceof HTMLElement)) return
    const made: Scroller = new Scroller({ viewport: viewport.current, content, prop }, (at) =>
      report(at, made),
    )
    scroller.current = made
    const stops = [made.watch(), keepSelection(content)]
    return () => stops.forEach((stop) => stop())
  }, [])

  return { viewport, scroller, following, isAway }
}

import type { Message } from '@shared/messages'
import type { Page } from '@shared/page'
import { ArrowDown } from 'lucide-react'
import { type ReactNode, use, useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react'
import { useDrafts } from '../composer/store'
import { Button } from '../ui/button'
import { showError } from '../ui/errors'
import { showNews } from '../ui/news'
import { History } from './history'
import { LiveTurn } from './live-turn'
import { ShownFeed, useIsReadOnly, useShown } from './shown'
import { conversationFeed, dropSpotlight } from './store'
import { useStickToBottom } from './use-stick-to-bottom'

/** Each row slows every frame a little. So while the view follows the end, the oldest are let go. */
const MOST_MESSAGES = 400
const KEPT_MESSAGES = 200
const SEEKING_PAGE = 300

export function Transcript({ label, messages }: { label: string; messages: Page<Message> }): ReactNode {
  const feed = use(ShownFeed)
  const isReadOnly = useIsReadOnly()
  const viewport = useRef<HTMLDivElement>(null)
  const { following, follow } = useStickToBottom(viewport)
  const hasSpotlight = useShown(({ spotlight }) => spotlight !== null)
  useSeek(messages)

  function toLatest(): void {
    if (hasSpotlight) dropSpotlight()
    follow()
  }

  const onSend = useEffectEvent(() => isReadOnly || toLatest())
  useEffect(() => useDrafts.subscribe((now, before) => now.sent !== before.sent && onSend()), [])

  const isOverfull = following && !hasSpotlight && messages.items.length > MOST_MESSAGES
  useEffect(() => {
    let wanted = isOverfull
    if (wanted) feed.dropEarlier(KEPT_MESSAGES, () => wanted).catch(showError)
    return () => {
      wanted = false
    }
  }, [feed, isOverfull])

  const keepFollowing = useEffectEvent(() => following && follow())

  // An earlier page goes in above, and what the user is reading must not move.
  const fromEnd = useRef<number | null>(null)
  useLayoutEffect(() => {
    if (!viewport.current || fromEnd.current === null) keepFollowing()
    else viewport.current.scrollTop = viewport.current.scrollHeight - fromEnd.current
    fromEnd.current = null
  }, [messages.next_cursor])

  function loadEarlier(): void {
    if (viewport.current) fromEnd.current = viewport.current.scrollHeight - viewport.current.scrollTop
    feed.loadEarlier().catch(showError)
  }

  return (
    <>
      <div ref={viewport} className="transcript" role="region" aria-label={label} tabIndex={0}>
        <div className="column">
          {messages.next_cursor && (
            <Button className="load-earlier" onClick={loadEarlier}>
              Show earlier messages
            </Button>
          )}
          <History messages={messages.items} />
          <LiveTurn />
        </div>
      </div>
      {!following && (
        <Button className="jump-to-latest" icon={ArrowDown} onClick={toLatest}>
          Jump to latest
        </Button>
      )}
    </>
  )
}

/** Loads earlier pages until the message in the spotlight is there. */
function useSeek({ items, next_cursor }: Page<Message>): void {
  const sought = useShown(({ spotlight }) => (spotlight?.shown === false ? spotlight.seq : null))
  const isMissing = sought !== null && !items.some(({ seq }) => seq === sought)
  const cursor = isMissing && sought < (items[0]?.seq ?? 0) ? next_cursor : null
  useEffect(() => {
    if (cursor !== null) {
      conversationFeed.loadEarlier(SEEKING_PAGE).catch((error: unknown) => {
        dropSpotlight()
        showError(error)
      })
    } else if (isMissing) {
      dropSpotlight()
      showNews('That message is now on another branch. Search again to get to it.')
    }
  }, [isMissing, cursor])
}

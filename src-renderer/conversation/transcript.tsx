import type { Message } from '@shared/messages'
import type { Page } from '@shared/page'
import { ArrowDown } from 'lucide-react'
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react'
import { useDrafts } from '../composer/store'
import { Button } from '../ui/button'
import { showError } from '../ui/errors'
import { History } from './history'
import { LiveTurn } from './live-turn'
import { dropEarlierMessages, loadEarlierMessages } from './store'
import { useStickToBottom } from './use-stick-to-bottom'

/** Each row slows every frame a little. So while the view follows the end, the oldest are let go. */
const MOST_MESSAGES = 400
const KEPT_MESSAGES = 200

export function Transcript({ messages }: { messages: Page<Message> }): ReactNode {
  const viewport = useRef<HTMLDivElement>(null)
  const { following, follow } = useStickToBottom(viewport)

  const onSend = useEffectEvent(follow)
  useEffect(() => useDrafts.subscribe((now, before) => now.sent !== before.sent && onSend()), [])

  const isOverfull = following && messages.items.length > MOST_MESSAGES
  useEffect(() => {
    let wanted = isOverfull
    if (wanted) dropEarlierMessages(KEPT_MESSAGES, () => wanted).catch(showError)
    return () => {
      wanted = false
    }
  }, [isOverfull])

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
    loadEarlierMessages().catch(showError)
  }

  return (
    <>
      <div ref={viewport} className="transcript" role="region" aria-label="Conversation" tabIndex={0}>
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
        <Button className="jump-to-latest" icon={ArrowDown} onClick={follow}>
          Jump to latest
        </Button>
      )}
    </>
  )
}

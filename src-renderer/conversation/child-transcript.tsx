import { type ReactNode, useEffect, useState } from 'react'
import { useStore } from 'zustand'
import { ELSEWHERE_POLL_MS } from '../client/events'
import { Failed, Loading } from '../ui/feedback'
import { Feed } from './feed'
import { NestedTranscript } from './helpers/nested'
import { ShownFeed } from './shown'
import { follow } from './store'
import { Transcript } from './transcript'
import './conversation.css'

/** The live, read-only transcript of any session. It scrolls by itself where its parent limits its height. */
export function ChildTranscript({ sessionId }: { sessionId: string }): ReactNode {
  const [feed] = useState(() => new Feed())
  const messages = useStore(feed.store, ({ view }) => view?.messages)
  const error = useStore(feed.store, (state) => state.error)
  const isElsewhere = useStore(feed.store, ({ view }) => view?.session.status === 'elsewhere')

  useEffect(() => {
    feed.show(sessionId)
    return follow(feed)
  }, [feed, sessionId])

  useEffect(() => {
    if (!isElsewhere) return
    const timer = setInterval(() => void feed.load(), ELSEWHERE_POLL_MS)
    return () => clearInterval(timer)
  }, [feed, isElsewhere])

  return (
    <div className="child-transcript">
      {error && <Failed title="The transcript did not load" error={error} retry={() => feed.load()} />}
      {!error && !messages && <Loading>Loading the transcript…</Loading>}
      {messages && (
        <ShownFeed value={feed}>
          <NestedTranscript value={ChildTranscript}>
            <Transcript label="Transcript" messages={messages} />
          </NestedTranscript>
        </ShownFeed>
      )}
    </div>
  )
}

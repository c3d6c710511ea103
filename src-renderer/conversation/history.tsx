import type { Message } from '@shared/messages'
import { memo, type ReactNode, useMemo } from 'react'
import { Markdown } from '../ui/markdown/markdown'
import { NoticeView, Remark } from './notice'
import { OpenCall } from './open-call'
import { ResultCard } from './result-card'
import { featuredKeys, type Row, toRows } from './rows'
import { isWorking, useConversation } from './store'
import { Thinking } from './thinking'
import { UserMessage } from './user-message'

/** The stored messages. A streaming reply does not touch them. */
export const History = memo(function History({ messages }: { messages: Message[] }): ReactNode {
  const working = useConversation(isWorking)
  const failedSince = useConversation(({ view }) => view?.live.failure?.stored === false)
  const rows = useMemo(() => toRows(messages), [messages])
  const featured = featuredKeys(rows)

  function draw(row: Row): ReactNode {
    switch (row.type) {
      case 'user':
        return <UserMessage key={row.key} body={row.body} />
      case 'text':
        return <Markdown key={row.key} text={row.text} />
      case 'thinking':
        return <Thinking key={row.key} text={row.text} />
      case 'remark':
        return <Remark key={row.key} text={row.text} />
      case 'notice':
        return (
          <NoticeView
            key={row.key}
            notice={row.body}
            canRetry={!working && !failedSince && row === rows.at(-1)}
          />
        )
      case 'open-call':
        return <OpenCall key={row.key} call={row.call} />
      case 'result':
        return (
          <ResultCard
            key={row.key}
            result={row.result}
            turn={row.turn}
            featured={featured.includes(row.key)}
          />
        )
    }
  }

  return rows.map(draw)
})

import type { Message } from '@shared/messages'
import { memo, type ReactNode, useMemo } from 'react'
import { Markdown } from '../ui/markdown/markdown'
import { BranchMarker } from './branch-marker'
import { Instructions } from './instructions'
import { NoticeView, Remark } from './notice'
import { OpenCall } from './open-call'
import { ResultCard } from './result-card'
import { featuredKeys, retryableRow, type Row, rowKeyOf, toRows } from './rows'
import { useIsReadOnly, useShown } from './shown'
import { Spotlit } from './spotlit'
import { isWorking } from './store'
import { Thinking } from './thinking'
import { UserMessage } from './user-message'

/** The stored messages. A streaming reply does not touch them. */
export const History = memo(function History({ messages }: { messages: Message[] }): ReactNode {
  const isReadOnly = useIsReadOnly()
  const working = useShown(isWorking)
  const failedSince = useShown(({ view }) => view?.live.failure?.stored === false)
  const branches = useShown((state) => state.branches)
  const spotlight = useShown((state) => state.spotlight)
  const rows = useMemo(() => toRows(messages, branches), [messages, branches])
  const last = retryableRow(rows)
  const sought = spotlight && messages.find(({ seq }) => seq === spotlight.seq)
  const soughtKey = sought && rowKeyOf(sought, spotlight.words)
  const featured = featuredKeys(rows)

  function draw(row: Row): ReactNode {
    switch (row.type) {
      case 'user':
        if (isReadOnly) return <Instructions key={row.key} text={row.body.text} isFirst={row === rows[0]} />
        return <UserMessage key={row.key} seq={row.seq} body={row.body} />
      case 'branch':
        return <BranchMarker key={row.key} branch={row.branch} />
      case 'text':
        return <Markdown key={row.key} text={row.text} />
      case 'thinking':
        return <Thinking key={row.key} text={row.text} />
      case 'remark':
        return <Remark key={row.key} text={row.text} />
      case 'notice':
        return (
          <NoticeView key={row.key} notice={row.body} canRetry={!working && !failedSince && row === last} />
        )
      case 'open-call':
        return <OpenCall key={row.key} call={row.call} />
      case 'result':
        return (
          <ResultCard
            key={row.key}
            result={row.result}
            json={row.call?.arguments}
            turn={row.turn}
            featured={featured.includes(row.key)}
          />
        )
    }
  }

  return rows.map((row) =>
    spotlight && row.key === soughtKey ? (
      <Spotlit key={row.key} words={spotlight.words}>
        {draw(row)}
      </Spotlit>
    ) : (
      draw(row)
    ),
  )
})

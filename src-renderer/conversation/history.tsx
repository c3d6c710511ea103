import { memo, type ReactNode, useState } from 'react'
import { TurnSummary } from '../changes/turn/turn-summary'
import { BranchMarker } from './branch-marker'
import { UnfoldCards } from './card'
import { useFind } from './find/store'
import { Instructions } from './instructions'
import { NoticeView, Remark } from './notice'
import { OpenCall } from './open-call'
import { Reply } from './reply'
import { ResultCard } from './result-card'
import { featuredKeys, retryableRow, type Row } from './rows'
import type { Span } from './scroll/span'
import { useIsReadOnly, useShown } from './shown'
import { Spotlit } from './spotlit'
import { isWorking } from './store'
import { Thinking } from './thinking'
import { UserMessage } from './user-message'

interface HistoryProps {
  rows: Row[]
  span: Span
  spotlitKey: string | undefined
  following: boolean
}

/** The stored messages. A streaming reply does not touch them. */
export const History = memo(function History({ rows, span, spotlitKey, following }: HistoryProps): ReactNode {
  const isReadOnly = useIsReadOnly()
  const working = useShown(isWorking)
  const failedSince = useShown(({ view }) => view?.live.failure?.stored === false)
  const words = useShown(({ spotlight }) => spotlight?.words)
  const matchKey = useFind(({ unfoldedKey }) => (isReadOnly ? undefined : unfoldedKey))
  const last = retryableRow(rows)
  const featured = useFeatured(rows, following)

  function draw(row: Row): ReactNode {
    switch (row.type) {
      case 'user':
        if (isReadOnly) return <Instructions text={row.body.text} isFirst={row === rows[0]} />
        return <UserMessage seq={row.seq} body={row.body} />
      case 'branch':
        return <BranchMarker branch={row.branch} />
      case 'text':
        return <Reply text={row.text} />
      case 'thinking':
        return <Thinking text={row.text} />
      case 'remark':
        return <Remark text={row.text} />
      case 'notice':
        return <NoticeView notice={row.body} canRetry={!working && !failedSince && row === last} />
      case 'open-call':
        return <OpenCall call={row.call} />
      case 'result':
        return (
          <ResultCard
            result={row.result}
            json={row.call?.arguments}
            turn={row.turn}
            featured={featured.includes(row.key)}
          />
        )
      case 'turn-end':
        return <TurnSummary turn={row.turn} />
    }
  }

  return rows.slice(span.start, span.end).map((row) => (
    <div key={row.key} className="entry" data-row={row.key}>
      <UnfoldCards value={row.key === matchKey}>
        {words && row.key === spotlitKey ? <Spotlit words={words}>{draw(row)}</Spotlit> : draw(row)}
      </UnfoldCards>
    </div>
  ))
})

/** No card folds by itself while the user may be reading it. */
function useFeatured(rows: Row[], following: boolean): string[] {
  const latest = featuredKeys(rows)
  const [kept, setKept] = useState(latest)
  const featured = following ? latest : [...new Set([...kept, ...latest])]
  if (featured.join() !== kept.join()) setKept(featured)
  return featured
}

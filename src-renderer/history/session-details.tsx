import { usageFigures } from '@shared/context-words'
import type { SearchHit, SearchMatch } from '@shared/history'
import type { ReactNode } from 'react'
import { titleOf } from '../sessions/actions'
import { SessionMenu } from '../sessions/session-menu'
import { Button } from '../ui/button'
import { Figures } from '../ui/figures'
import { useShortPath, useWorkspaces } from '../workspaces/store'
import { jumpTo, matchesInText } from './jump'
import { BranchBadge, Marked } from './snippet'
import { Timeline } from './timeline'

const SPEAKERS: Record<SearchMatch['role'], string> = {
  title: 'Title',
  user: 'You',
  assistant: 'The model',
  tool: 'A call',
  notice: 'Loom',
}

export function SessionDetails({ hit }: { hit: SearchHit }): ReactNode {
  const shortPath = useShortPath()
  const isGone = useWorkspaces(({ known }) =>
    known.some(({ path, exists }) => path === hit.workspace && !exists),
  )
  const matches = matchesInText(hit)
  const figures = usageFigures(hit)
  return (
    <section className="history-details" aria-label="Selected session">
      <header className="row">
        <div className="grow">
          <h2 className="truncate" title={hit.title}>
            {titleOf(hit)}
          </h2>
          <p className="row hint">
            <span className="truncate" title={hit.workspace}>
              {shortPath(hit.workspace)}
            </span>
            {isGone && <span className="badge warn">Moved or deleted</span>}
          </p>
        </div>
        <Button onClick={() => jumpTo(hit)}>Open</Button>
        <SessionMenu session={hit} />
      </header>
      <div className="history-scroll">
        {figures.length > 0 && <Figures figures={figures} />}
        {matches.length > 0 && (
          <>
            <h3 className="section-label">Matches</h3>
            <ul aria-label="Matches">
              {matches.map((match) => (
                <MatchItem key={match.seq} match={match} onChoose={() => jumpTo(hit, match)} />
              ))}
            </ul>
          </>
        )}
        <h3 className="section-label">Timeline</h3>
        <Timeline session={hit} />
      </div>
    </section>
  )
}

function MatchItem({ match, onChoose }: { match: SearchMatch; onChoose(): void }): ReactNode {
  return (
    <li>
      <button className="list-item" onClick={onChoose}>
        <span className="grow">
          <span className="row hint">
            {SPEAKERS[match.role]}, turn {match.turn}
            <BranchBadge branch={match.branch} />
          </span>
          <span className="history-text">
            <Marked pieces={match.snippet} />
          </span>
        </span>
      </button>
    </li>
  )
}

import type { SearchHit } from '@shared/history'
import { type ReactNode, useEffect } from 'react'
import { counted } from '@shared/words'
import { titleOf } from '../sessions/actions'
import { Button } from '../ui/button'
import { folderName, moment } from '../ui/format'
import { jumpTo, matchesInText } from './jump'
import { BranchBadge, Marked } from './snippet'

export const LIST_ID = 'history-sessions'

export function optionId({ id }: SearchHit): string {
  return `${LIST_ID}-${id}`
}

interface HitListProps {
  hits: SearchHit[]
  selected: SearchHit
  onSelect(hit: SearchHit): void
  loadMore: (() => void) | null
}

/** The search box keeps the focus, and its arrow keys move the selection. */
export function HitList({ hits, selected, onSelect, loadMore }: HitListProps): ReactNode {
  const selectedOption = optionId(selected)
  useEffect(() => {
    document.getElementById(selectedOption)?.scrollIntoView({ block: 'nearest' })
  }, [selectedOption])
  return (
    <div className="history-hits" tabIndex={-1}>
      <div id={LIST_ID} role="listbox" aria-label="Past sessions">
        {hits.map((hit) => (
          <button
            key={hit.id}
            id={optionId(hit)}
            className="list-item"
            role="option"
            tabIndex={-1}
            aria-selected={hit === selected}
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => onSelect(hit)}
            onDoubleClick={() => jumpTo(hit, matchesInText(hit)[0])}
          >
            <Summary hit={hit} />
          </button>
        ))}
      </div>
      {loadMore && (
        <Button look="quiet" onClick={loadMore}>
          Show more sessions
        </Button>
      )}
    </div>
  )
}

function Summary({ hit }: { hit: SearchHit }): ReactNode {
  const inTitle = hit.matches.find(({ role }) => role === 'title')
  // The title is often the first message, which need not be shown twice.
  const inText = matchesInText(hit).find(
    ({ snippet }) => snippet.map(({ text }) => text).join('') !== hit.title,
  )
  return (
    <span className="grow">
      <span className="row">
        <span className="grow truncate">{inTitle ? <Marked pieces={inTitle.snippet} /> : titleOf(hit)}</span>
        <span className="hint">{moment(hit.updated_at)}</span>
      </span>
      <span className="history-line truncate hint">
        {folderName(hit.workspace)} · {counted(hit.turns, 'turn')}
      </span>
      {inText && (
        <span className="history-snippet">
          <BranchBadge branch={inText.branch} /> <Marked pieces={inText.snippet} />
        </span>
      )}
    </span>
  )
}

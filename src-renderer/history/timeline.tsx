import type { TimelineTurn } from '@shared/history'
import type { PageQuery } from '@shared/page'
import type { Session } from '@shared/sessions'
import { type ReactNode, useCallback } from 'react'
import { counted } from '@shared/words'
import { KindIcon, PathName, VERBS } from '../changes/looks'
import { call } from '../client/call'
import { Button } from '../ui/button'
import { Failed, Loading } from '../ui/feedback'
import { moment } from '../ui/format'
import { usePages } from '../ui/use-pages'
import { jumpTo } from './jump'
import { BranchBadge } from './snippet'
import { useHistory } from './store'

export function Timeline({ session }: { session: Session }): ReactNode {
  const { id } = session
  const revision = useHistory((state) => state.revision)
  const read = useCallback(
    (query: PageQuery) => call('sessions.timeline', { session_id: id, ...query }),
    [id],
  )
  const { items: turns, error, reload, loadMore } = usePages(read, revision)
  if (error) return <Failed title="The timeline did not load" error={error} retry={reload} />
  if (!turns) return <Loading>Loading…</Loading>
  if (turns.length === 0) return <p className="hint">No turns yet.</p>
  return (
    <>
      <ol className="timeline" aria-label="Timeline">
        {turns.map((turn) => (
          <li key={turn.seq}>
            <button className="list-item" onClick={() => jumpTo(session, turn)}>
              <span className="grow">
                <span className="row hint">
                  Turn {turn.turn} · {moment(turn.created_at)}
                  <BranchBadge branch={turn.branch} />
                </span>
                <span className="history-text">{turn.text || 'No text'}</span>
              </span>
            </button>
            {turn.file_count > 0 && <Files {...turn} />}
          </li>
        ))}
      </ol>
      {loadMore && (
        <Button look="quiet" onClick={loadMore}>
          Show later turns
        </Button>
      )}
    </>
  )
}

function Files({ turn, files, file_count }: TimelineTurn): ReactNode {
  return (
    <ul className="timeline-files" aria-label={`Files of turn ${turn}`}>
      {files.map(({ path, kind, undone }, index) => (
        <li key={index} className="row" title={`${VERBS[kind]} ${path}`}>
          <KindIcon kind={kind} entry="file" />
          <span className="offscreen">{VERBS[kind]} </span>
          <PathName path={path} />
          {undone && <span className="badge">Undone</span>}
        </li>
      ))}
      {file_count > files.length && (
        <li className="hint">and {counted(file_count - files.length, 'more file')}</li>
      )}
    </ul>
  )
}

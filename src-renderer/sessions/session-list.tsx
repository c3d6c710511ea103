import type { Session } from '@shared/sessions'
import { Hand, SquareTerminal } from 'lucide-react'
import { memo, type ReactNode } from 'react'
import { Button } from '../ui/button'
import { Failed, Loading, Spinner } from '../ui/feedback'
import { moment } from '../ui/format'
import { titleOf } from './actions'
import { SessionMenu } from './session-menu'
import { loadSessions, openSession, useSessions } from './store'

const ACTIVITY = {
  running: { icon: <Spinner />, label: 'Working' },
  waiting: { icon: <Hand className="warn" />, label: 'Needs you' },
  elsewhere: { icon: <SquareTerminal />, label: 'Running elsewhere' },
}

export function SessionList(): ReactNode {
  const { sessions, cursor, error, openId } = useSessions()
  return (
    <div className="session-list">
      <ul aria-label="Sessions">
        {sessions?.map((session) => (
          <SessionItem key={session.id} session={session} isOpen={session.id === openId} />
        ))}
      </ul>
      {error && <Failed title="Sessions did not load" error={error} retry={loadSessions} />}
      {!sessions && !error && <Loading>Loading…</Loading>}
      {sessions?.length === 0 && <p className="hint">None yet. Send a message to start one.</p>}
      {cursor && (
        <Button look="quiet" onClick={() => loadSessions(cursor)}>
          Show older sessions
        </Button>
      )}
    </div>
  )
}

const SessionItem = memo(function SessionItem(props: { session: Session; isOpen: boolean }): ReactNode {
  const { id, title, status, updated_at } = props.session
  const activity = status === 'idle' ? null : ACTIVITY[status]
  return (
    <li className="session">
      <button className="list-item" aria-current={props.isOpen} title={title} onClick={() => openSession(id)}>
        <span className="grow">
          <span className="session-title truncate">{titleOf(props.session)}</span>
          <span className="session-status row hint">
            {activity?.icon}
            {activity?.label ?? moment(updated_at)}
          </span>
        </span>
      </button>
      <SessionMenu session={props.session} />
    </li>
  )
})

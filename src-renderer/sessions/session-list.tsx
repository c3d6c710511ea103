import { needsUser } from '@shared/activity'
import { isUnread } from '@shared/attention'
import type { Session } from '@shared/sessions'
import { type KeyboardEvent, memo, type ReactNode } from 'react'
import { ELSEWHERE, LOOKS } from '../attention/looks'
import { nextThatNeedsMe } from '../attention/moves'
import { useAttention, useAttentionOf } from '../attention/store'
import { useTasks } from '../tasks/store'
import { Button } from '../ui/button'
import { Failed, Loading } from '../ui/feedback'
import { moment } from '../ui/format'
import { ask, titleOf } from './actions'
import { Row, RowList } from './row-list'
import { SessionMenu } from './session-menu'
import { loadSessions, openSession, useSessions } from './store'

const QUESTIONS: Record<string, 'rename' | 'delete'> = { F2: 'rename', Delete: 'delete' }

export function SessionList(): ReactNode {
  const { sessions, cursor, error, openId } = useSessions()
  const footer = (
    <>
      {error && <Failed title="Sessions did not load" error={error} retry={loadSessions} />}
      {!sessions && !error && <Loading>Loading…</Loading>}
      {sessions?.length === 0 && <p className="hint">None yet. Send a message to start one.</p>}
      {cursor && (
        <Button look="quiet" onClick={() => loadSessions(cursor)}>
          Show older sessions
        </Button>
      )}
    </>
  )
  return (
    <RowList label="Sessions" items={sessions ?? []} openId={openId} fills aside={<Next />} footer={footer}>
      {(session, isTabStop) => (
        <SessionRow key={session.id} session={session} isOpen={session.id === openId} isTabStop={isTabStop} />
      )}
    </RowList>
  )
}

/** It stays in sight when the rows that it counts have scrolled away. */
function Next(): ReactNode {
  const sessionId = useSessions((state) => state.openId)
  const taskId = useTasks((state) => state.openId)
  const count = useAttention(
    ({ items }) => items?.filter((item) => needsUser(item) && item.id !== (taskId ?? sessionId)).length,
  )
  if (!count) return null
  return (
    <button className="next-session" title="Go to the next that waits or is unread" onClick={nextThatNeedsMe}>
      {count} for you
    </button>
  )
}

interface SessionRowProps {
  session: Session
  isOpen: boolean
  isTabStop: boolean
}

const SessionRow = memo(function SessionRow({ session, isOpen, isTabStop }: SessionRowProps): ReactNode {
  const { id, status, updated_at } = session
  const attention = useAttentionOf(id)
  const unread = attention !== undefined && isUnread(attention)
  const unreadLook = unread ? LOOKS[attention.state] : undefined

  function onKeyDown({ key }: KeyboardEvent): void {
    const type = QUESTIONS[key]
    if (type) ask({ type, session })
  }

  return (
    <Row
      {...{ id, isOpen, isTabStop, onKeyDown }}
      title={titleOf(session)}
      look={status === 'elsewhere' ? ELSEWHERE : status === 'idle' ? unreadLook : LOOKS[status]}
      time={moment(updated_at)}
      hint={moment(updated_at)}
      isUnread={unread}
      onOpen={() => openSession(id)}
    >
      <SessionMenu session={session} tabIndex={isTabStop ? 0 : -1} />
    </Row>
  )
})

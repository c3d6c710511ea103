import type { Page, PageQuery } from '@shared/page'
import type { AuditEntry } from '@shared/permission-operations'
import type { Session } from '@shared/sessions'
import { ScrollText } from 'lucide-react'
import { type ReactNode, useCallback, useState } from 'react'
import { call } from '../client/call'
import { useConversation } from '../conversation/store'
import { useHistory } from '../history/store'
import { titleOf } from '../sessions/actions'
import { Button } from '../ui/button'
import { Failed, Loading, Placeholder } from '../ui/feedback'
import { Modal } from '../ui/modal'
import { Segmented } from '../ui/segmented'
import { usePages } from '../ui/use-pages'
import { AuditRow } from './audit-row'
import { readProblems } from './entries'
import './audit.css'

const FILTERS = [
  { id: 'all', label: 'All calls' },
  { id: 'problems', label: 'Denied and failed' },
] as const

type Filter = (typeof FILTERS)[number]['id']

export function AuditDialog({ session, onClose }: { session: Session; onClose(): void }): ReactNode {
  const [filter, setFilter] = useState<Filter>('all')
  return (
    <Modal title={`Audit: ${titleOf(session)}`} size="large" onClose={onClose}>
      <div className="audit-bar row">
        <Segmented label="Show" options={FILTERS} value={filter} onChange={setFilter} />
        <span className="hint">The latest first, rewound ones included.</span>
      </div>
      <Entries key={filter} sessionId={session.id} filter={filter} />
    </Modal>
  )
}

function Entries({ sessionId, filter }: { sessionId: string; filter: Filter }): ReactNode {
  const revision = useHistory((state) => state.revision)
  const latest = useConversation(({ view }) => view?.messages.items.at(-1)?.seq ?? 0)
  const read = useCallback(
    (query: PageQuery) => {
      const readAll = (page: PageQuery): Promise<Page<AuditEntry>> =>
        call('audit.list', { session_id: sessionId, ...page })
      return filter === 'all' ? readAll(query) : readProblems(readAll, query)
    },
    [sessionId, filter],
  )
  const { items, error, reload, loadMore } = usePages(read, revision + latest)
  if (error) return <Failed title="The audit did not load" error={error} retry={reload} />
  if (!items) return <Loading>Loading…</Loading>
  if (items.length === 0) {
    return (
      <Placeholder
        icon={ScrollText}
        title={filter === 'all' ? 'No calls yet' : 'Nothing was denied or failed'}
      >
        Each call of a tool is listed once it has ended, with who or what decided on it.
      </Placeholder>
    )
  }
  return (
    <div className="audit-scroll">
      <ol aria-label="Calls">
        {items.map((entry) => (
          <AuditRow key={entry.call_id} entry={entry} />
        ))}
      </ol>
      {loadMore && (
        <Button look="quiet" onClick={loadMore}>
          Show earlier calls
        </Button>
      )}
    </div>
  )
}

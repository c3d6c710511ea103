import { allItems, type Page, type PageQuery } from '@shared/page'
import type { Memory, TaskEvent } from '@shared/tasks'
import { Archive } from 'lucide-react'
import { type ReactNode, useCallback, useRef } from 'react'
import { call } from '../client/call'
import { Button } from '../ui/button'
import { Failed, Loading, Placeholder } from '../ui/feedback'
import { useLoaded } from '../ui/use-loaded'
import { usePages } from '../ui/use-pages'
import { useTasks } from './store'

const TONES: Partial<Record<TaskEvent['type'], string>> = {
  attempt_failed: 'bad',
  subtask_failed: 'bad',
  warning: 'warn',
}
const CLOCK = new Intl.DateTimeFormat([], { timeStyle: 'medium' })

/** The latest first. Only what is new is fetched. */
export function EventLog({ taskId: task_id }: { taskId: string }): ReactNode {
  const revision = useTasks((state) => state.revision)
  const known = useRef<TaskEvent[]>([])
  const load = useCallback(async () => {
    const before = known.current
    const last = before.at(-1)?.seq.toString()
    const news = await allItems(({ limit, cursor = last }) => call('tasks.log', { task_id, limit, cursor }))
    return (known.current = [...before, ...news])
  }, [task_id])
  const { value, error, reload } = useLoaded(load, revision)

  if (error) return <Failed title="The log did not load" error={error} retry={reload} />
  if (!value) return <Loading>Loading the log…</Loading>
  return (
    <ol className="task-log" aria-label="Log">
      {value.toReversed().map(({ seq, at, type, text }) => (
        <li key={seq}>
          <time className="hint" title={new Date(at).toDateString()}>
            {CLOCK.format(at)}
          </time>
          <span className={`verbatim ${TONES[type] ?? ''}`}>{text}</span>
        </li>
      ))}
    </ol>
  )
}

export function MemoryArchive({ taskId: task_id }: { taskId: string }): ReactNode {
  const revision = useTasks((state) => state.revision)
  const read = useCallback(
    (query: PageQuery): Promise<Page<Memory>> => call('tasks.memory', { task_id, ...query }),
    [task_id],
  )
  const { items, error, reload, loadMore } = usePages(read, revision)
  if (error) return <Failed title="The archive did not load" error={error} retry={reload} />
  if (!items) return <Loading>Loading the archive…</Loading>
  if (items.length === 0) {
    return (
      <Placeholder icon={Archive} title="Nothing in the archive">
        Decisions, findings and errors are noted here as subtasks end, for later ones to draw on.
      </Placeholder>
    )
  }
  return (
    <div className="stack">
      <p className="hint">Notes for later subtasks. A model wrote most of them, and they are not verified.</p>
      <ul className="boxed-list" aria-label="Archive">
        {items.map(({ id, type, subtask, text }) => (
          <li key={id}>
            <div className="row">
              <span className={type === 'error' ? 'badge bad' : 'badge'}>{type}</span>
              <span className="hint truncate">{subtask}</span>
            </div>
            <p className="verbatim">{text}</p>
          </li>
        ))}
      </ul>
      {loadMore && <Button onClick={loadMore}>Show more</Button>}
    </div>
  )
}

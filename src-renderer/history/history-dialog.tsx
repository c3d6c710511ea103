import type { SearchHit } from '@shared/history'
import type { Page, PageQuery } from '@shared/page'
import { History, Search } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useCallback, useEffect, useRef, useState } from 'react'
import { call } from '../client/call'
import { showError } from '../ui/errors'
import { Failed, Loading, Placeholder } from '../ui/feedback'
import { isSubmitKey } from '../ui/keys'
import { Modal } from '../ui/modal'
import { Segmented } from '../ui/segmented'
import { usePages } from '../ui/use-pages'
import { loadRecentWorkspaces, useWorkspaces } from '../workspaces/store'
import { HitList, LIST_ID, optionId } from './hit-list'
import { jumpTo, matchesInText } from './jump'
import { SessionDetails } from './session-details'
import { closeHistory, useHistory } from './store'
import './history.css'

const SCOPES = [
  { id: 'all', label: 'All workspaces' },
  { id: 'here', label: 'This workspace' },
]
const TYPING_PAUSE_MS = 120
/** It must fit in an address, also when each character takes nine there. */
const MAX_QUERY_CHARS = 1000
const FIRST = { id: '', index: 0 }
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 }

export function HistoryDialog(): ReactNode {
  return (
    useHistory((state) => state.isOpen) && (
      <Modal title="History" size="full" onClose={closeHistory}>
        <Browser />
      </Modal>
    )
  )
}

function Browser(): ReactNode {
  const here = useWorkspaces((state) => state.current?.path)
  const revision = useHistory((state) => state.revision)
  const [typed, setTyped] = useState('')
  const [scope, setScope] = useState('all')
  const [selection, setSelection] = useState(FIRST)
  /** Enter may come before the results for what was typed, and then waits for them. */
  const entered = useRef(false)
  const text = useAfterPause(typed.trim())
  const workspace = scope === 'here' ? here : undefined
  const read = useCallback((query: PageQuery) => findSessions(text, workspace, query), [text, workspace])
  const { items: hits, outdated, error, reload, loadMore } = usePages(read, revision)
  // When the selected session is deleted, its neighbour takes its place.
  const selected = hits?.find(({ id }) => id === selection.id) ?? hits?.[selection.index] ?? hits?.at(-1)
  const select = (hit: SearchHit): void => setSelection({ id: hit.id, index: hits?.indexOf(hit) ?? 0 })
  useEffect(() => void loadRecentWorkspaces().catch(showError), [])

  function followEnter(): void {
    if (!entered.current || outdated || text !== typed.trim()) return
    entered.current = false
    if (selected) jumpTo(selected, matchesInText(selected)[0])
  }

  useEffect(followEnter)

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return
    const step = STEPS[event.key]
    if (step && hits && selected) {
      event.preventDefault()
      const next = hits[hits.indexOf(selected) + step]
      if (next) select(next)
      else if (step > 0) loadMore?.()
    } else if (isSubmitKey(event.nativeEvent)) {
      event.preventDefault()
      entered.current = true
      followEnter()
    }
  }

  function results(): ReactNode {
    if (error) return <Failed title="The history did not load" error={error} retry={reload} />
    if (!hits) return <Loading>Loading…</Loading>
    if (!selected) return <NoSessions searched={text !== ''} narrowed={workspace !== undefined} />
    return (
      <div className="history-panes">
        <HitList hits={hits} selected={selected} onSelect={select} loadMore={loadMore} />
        <SessionDetails key={selected.id} hit={selected} />
      </div>
    )
  }

  return (
    <>
      <div className="history-search row">
        <Search />
        <input
          className="grow"
          role="combobox"
          aria-label="Search sessions"
          aria-expanded={selected !== undefined}
          aria-controls={LIST_ID}
          aria-activedescendant={selected && optionId(selected)}
          placeholder="Search what was said and done…"
          dir="auto"
          maxLength={MAX_QUERY_CHARS}
          data-first-focus
          value={typed}
          onChange={(event) => {
            setTyped(event.target.value)
            setSelection(FIRST)
            entered.current = false
          }}
          onKeyDown={onKeyDown}
        />
        {here !== undefined && (
          <Segmented
            label="Where"
            options={SCOPES}
            value={scope}
            onChange={(value) => {
              setScope(value)
              setSelection({ ...selection, index: 0 })
            }}
          />
        )}
      </div>
      {results()}
    </>
  )
}

function NoSessions({ searched, narrowed }: { searched: boolean; narrowed: boolean }): ReactNode {
  return (
    <Placeholder icon={searched ? Search : History} title={searched ? 'Nothing found' : 'No sessions yet'}>
      <span role="status">
        {searched ? 'Try fewer or other words' : 'Send a message to start one'}
        {narrowed ? ', or look in all workspaces.' : '.'}
      </span>
    </Placeholder>
  )
}

async function findSessions(
  text: string,
  workspace: string | undefined,
  query: PageQuery,
): Promise<Page<SearchHit>> {
  if (text !== '') return call('sessions.search', { text, workspace, ...query })
  const page = await call('sessions.list', { workspace, ...query })
  return { ...page, items: page.items.map((session) => ({ ...session, matches: [] })) }
}

function useAfterPause(text: string): string {
  const [settled, setSettled] = useState(text)
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_PAUSE_MS)
    return () => clearTimeout(timer)
  }, [text])
  return settled
}

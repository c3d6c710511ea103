import { memo, type ReactNode, useMemo, useState } from 'react'
import { Button } from '../ui/button'
import { Failed, Loading } from '../ui/feedback'
import { Panel } from '../ui/panel'
import type { TurnGroup } from './groups'
import { countFiles } from './looks'
import { OutcomeNotice } from './outcome-notice'
import { loadChanges, useChanges } from './store'
import { TurnChanges } from './turn-changes'
import { WholeActions } from './whole-actions'
import './changes.css'

const TURNS_AT_ONCE = 30

export function ChangesPanel(): ReactNode {
  const { sessionId, changes, groups, error, outcome, reversing } = useChanges()
  const count = useMemo(() => (changes?.length ? countFiles(changes) : undefined), [changes])
  return (
    <Panel title="Changes" count={count} footer={(outcome ?? reversing) && <OutcomeNotice />}>
      {error && <Failed title="Changes did not load" error={error} retry={loadChanges} />}
      {!error && !changes && sessionId !== null && <Loading>Loading…</Loading>}
      {(sessionId === null || (changes && groups.turns.length === 0)) && (
        <p className="hint">Changed files show here, with Undo.</p>
      )}
      {count && <WholeActions groups={groups.turns} name="the whole session" label="Undo all…" />}
      <Turns key={sessionId} turns={groups.turns} />
    </Panel>
  )
}

const Turns = memo(function Turns({ turns }: { turns: TurnGroup[] }): ReactNode {
  const [limit, setLimit] = useState(TURNS_AT_ONCE)
  return (
    <>
      {turns.slice(0, limit).map((group) => (
        <TurnChanges key={group.turn} group={group} />
      ))}
      {turns.length > limit && (
        <Button look="quiet" onClick={() => setLimit(limit + TURNS_AT_ONCE)}>
          Show earlier turns
        </Button>
      )}
    </>
  )
})

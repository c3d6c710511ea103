import type { Change, UndoResult } from '@shared/changes'
import { memo, type ReactNode } from 'react'
import { counted } from '@shared/words'
import { Callout, Failed, Loading } from '../ui/feedback'
import { Panel } from '../ui/panel'
import { loadChanges, type Reversal, useChanges } from './store'
import { TurnChanges } from './turn-changes'
import './changes.css'

export function ChangesPanel(): ReactNode {
  const { sessionId, changes, error, outcome } = useChanges()
  const footer = (
    <>
      {outcome && <Outcome {...outcome} />}
      <p className="hint">Changes made by shell commands are not recorded, and cannot be undone here.</p>
    </>
  )
  return (
    <Panel title="Changes" count={changes?.length ? String(changes.length) : undefined} footer={footer}>
      {error && <Failed title="Changes did not load" error={error} retry={loadChanges} />}
      {!error && !changes && sessionId !== null && <Loading>Loading…</Loading>}
      {(sessionId === null || changes?.length === 0) && (
        <p className="hint">When the model edits a file, you can view and undo it here.</p>
      )}
      {changes && <Turns changes={changes} />}
    </Panel>
  )
}

const Turns = memo(function Turns({ changes }: { changes: Change[] }): ReactNode {
  const turns = new Map<number, Change[]>()
  for (const change of changes) {
    const group = turns.get(change.turn) ?? []
    group.push(change)
    turns.set(change.turn, group)
  }
  return [...turns]
    .toReversed()
    .map(([turn, group]) => <TurnChanges key={turn} turn={turn} changes={group} />)
})

function Outcome({ action, result }: { action: Reversal['action']; result: UndoResult }): ReactNode {
  const { status, changes, files, not_covered } = result
  const merged = files.filter((file) => file.merged).map(({ path }) => path)
  const done = `${action === 'undo' ? 'Undid' : 'Redid'} ${counted(changes.length, 'change')}.`
  return (
    <Callout tone={not_covered.length > 0 ? 'warn' : 'info'}>
      <p>{status === 'nothing' ? `There was nothing to ${action}.` : done}</p>
      {merged.length > 0 && <p>Later edits to {merged.join(', ')} are kept.</p>}
      {not_covered.map((line) => (
        <p key={line}>{line}</p>
      ))}
    </Callout>
  )
}

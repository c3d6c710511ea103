import { type ReactNode, useMemo } from 'react'
import { Failed, Loading } from '../ui/feedback'
import { loadChanges, useChanges } from './store'
import { Calls, CallsByMaker } from './turn-changes'
import { WholeActions } from './whole-actions'
import './changes.css'

/** The changes of the task that `showChangesOf` was given, or of one of its subtasks. */
export function TaskChanges({ subtask }: { subtask?: string }): ReactNode {
  const isLoaded = useChanges(({ changes }) => changes !== null)
  const error = useChanges((state) => state.error)
  const turns = useChanges(({ groups }) => groups.turns)
  const calls = useMemo(
    () =>
      turns
        .toReversed()
        .flatMap((turn) => turn.calls)
        .filter((call) => subtask === undefined || call.subtask === subtask),
    [turns, subtask],
  )
  if (error) return <Failed title="Changes did not load" error={error} retry={loadChanges} />
  if (!isLoaded) return <Loading>Loading…</Loading>
  if (calls.length === 0) return <p className="hint">No file has been changed.</p>

  const noun = subtask === undefined ? 'task' : 'subtask'
  const name = subtask === undefined ? 'the whole task' : `subtask ${subtask}`
  return (
    <section aria-label={`Changes of ${name}`}>
      <WholeActions groups={calls} subtask={subtask} name={name} label={`Undo ${noun}…`} />
      <div className="turn-changes">
        {subtask === undefined ? <CallsByMaker calls={calls} /> : <Calls calls={calls} />}
      </div>
    </section>
  )
}

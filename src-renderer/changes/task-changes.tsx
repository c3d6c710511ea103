import { ScanEye } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import { Button } from '../ui/button'
import { Failed, Loading } from '../ui/feedback'
import { ReverseIcon } from './reverse-button'
import { loadChanges, previewUndo, setReview, useChanges } from './store'
import { Calls, CallsByMaker } from './turn-changes'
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
  const isAllUndone = calls.every(({ changes, undone }) => undone === changes.length)
  return (
    <section aria-label={`Changes of ${name}`}>
      <div className="session-actions row">
        <Button icon={ScanEye} disabled={isAllUndone} onClick={() => setReview({ subtask })}>
          Review
        </Button>
        <Button disabled={isAllUndone} onClick={() => previewUndo({ subtask }, { title: `Undo ${name}` })}>
          Undo {noun}…
        </Button>
        <span className="grow" />
        {calls.some(({ undone }) => undone > 0) && (
          <ReverseIcon
            action="redo"
            scope={{ subtask }}
            name={subtask === undefined ? 'the latest undo' : name}
          />
        )}
      </div>
      <div className="turn-changes">
        {subtask === undefined ? <CallsByMaker calls={calls} /> : <Calls calls={calls} />}
      </div>
    </section>
  )
}

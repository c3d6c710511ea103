import { type ReactNode, useState } from 'react'
import { ChildTranscript } from '../conversation/child-transcript'
import { useTasks } from './store'

export interface Choice {
  id: string
  label: string
}

interface TranscriptsProps {
  choices: Choice[]
  shown: string | undefined
  onShow(sessionId: string): void
  /** Said where there is none. */
  empty: string
}

export function Transcripts({ choices, shown, onShow, empty }: TranscriptsProps): ReactNode {
  if (shown === undefined) return <p className="task-detail hint">{empty}</p>
  return (
    <div className="transcripts">
      {choices.length > 1 && (
        <select
          className="input"
          aria-label="Whose transcript"
          value={shown}
          onChange={(event) => onShow(event.target.value)}
        >
          {choices.map(({ id, label }) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </select>
      )}
      <ChildTranscript key={shown} sessionId={shown} />
    </div>
  )
}

/** The latest planner, unless the user turns to an earlier one. */
export function PlannerWork(): ReactNode {
  const planners = useTasks((state) => state.children).filter(({ kind }) => kind === 'planner')
  const [picked, pick] = useState<string>()
  return (
    <section className="planner-work" aria-label="The planner’s work">
      <Transcripts
        choices={planners.map(({ id }, index) => ({ id, label: `Plan ${index + 1}` }))}
        shown={picked ?? planners.at(-1)?.id}
        onShow={pick}
        empty="The planner has not started."
      />
    </section>
  )
}

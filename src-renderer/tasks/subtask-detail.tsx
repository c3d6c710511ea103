import type { Subtask } from '@shared/tasks'
import { type ReactNode, useState } from 'react'
import { TaskChanges } from '../changes/task-changes'
import { Callout } from '../ui/feedback'
import { type Look, StatusBadge } from '../ui/look'
import { RevealedPath } from '../ui/revealed'
import { Segmented } from '../ui/segmented'
import { AttemptCard } from './attempt-card'
import { NEEDS_YOU } from './looks'
import { PhaseMarks } from './phase-facts'
import { useTasks } from './store'
import { TIERS } from './tiers'
import { type Choice, Transcripts } from './transcripts'

const PARTS = (['Details', 'Transcript', 'Diffs'] as const).map((id) => ({ id, label: id }))

interface SubtaskDetailProps {
  subtask: Subtask
  look: Look
  /** The user has begun to work with it, so it must stay. */
  onUse(): void
}

export function SubtaskDetail({ subtask, look, onUse }: SubtaskDetailProps): ReactNode {
  const { id, status, attempts } = subtask
  const children = useTasks((state) => state.children)
  const [chosen, setPart] = useState<(typeof PARTS)[number]['id']>()
  const [wasRunning] = useState(status === 'running')
  // To decide on a result or a failure, the user needs the verdicts.
  const isUpForDecision = look === NEEDS_YOU && status !== 'running'
  const part = chosen ?? (wasRunning && !isUpForDecision ? 'Transcript' : 'Details')
  const [sessionId, setSessionId] = useState<string>()

  const sessions = attempts.map((attempt, index): Choice[] => {
    const until = attempts[index + 1]?.started_at ?? Infinity
    const name = `Attempt ${index + 1}`
    const checks = children.filter(
      ({ kind, parent, created_at }) =>
        kind !== 'subtask' &&
        parent?.subtask === id &&
        created_at >= attempt.started_at &&
        created_at < until,
    )
    const verifiers = checks.filter(({ kind }) => kind === 'verifier')
    return [
      { id: attempt.session_id, label: name },
      ...checks.map((check) => {
        const number = verifiers.length > 1 ? ` ${verifiers.indexOf(check) + 1}` : ''
        return {
          id: check.id,
          label: `${name}: ${check.kind === 'check' ? 'check command' : `verifier${number}`}`,
        }
      }),
    ]
  })

  function showTranscript(session: string): void {
    setSessionId(session)
    setPart('Transcript')
  }

  return (
    <section className="subtask" aria-label="Subtask" onClick={onUse} onKeyDown={onUse} onWheel={onUse}>
      <header className="row">
        <h2 className="truncate" title={id}>
          {id}
        </h2>
        <StatusBadge look={look} />
        <Segmented label="Part of the subtask" options={PARTS} value={part} onChange={setPart} />
      </header>
      {part === 'Transcript' && (
        <Transcripts
          choices={sessions.flat()}
          shown={sessionId ?? attempts.at(-1)?.session_id}
          onShow={setSessionId}
          empty="It has not started."
        />
      )}
      {part === 'Diffs' && (
        <div className="task-detail">
          <TaskChanges subtask={id} />
        </div>
      )}
      {part === 'Details' && (
        <div className="task-detail stack">
          {status === 'skipped' && subtask.halted_by && (
            <Callout tone="info">
              It did not start, since the critical phase {subtask.halted_by} failed.
            </Callout>
          )}
          <Brief subtask={subtask} />
          {attempts
            .map((attempt, index) => (
              <AttemptCard
                key={attempt.session_id}
                attempt={attempt}
                number={index + 1}
                sessions={sessions[index] ?? []}
                onShow={showTranscript}
              />
            ))
            .reverse()}
        </div>
      )}
    </section>
  )
}

function Brief({ subtask }: { subtask: Subtask }): ReactNode {
  const { description, acceptance_criteria, depends_on, expected_files, verification_tier: tier } = subtask
  return (
    <>
      <p className="verbatim" dir="auto">
        {description}
      </p>
      <dl className="facts">
        <dt>Done when</dt>
        <dd dir="auto">{acceptance_criteria}</dd>
        {depends_on.length > 0 && (
          <>
            <dt>After</dt>
            <dd>{depends_on.join(', ')}</dd>
          </>
        )}
        {expected_files.length > 0 && (
          <>
            <dt>Expects</dt>
            <dd className="mono">
              {expected_files.map((path, index) => (
                <div key={index}>
                  <RevealedPath path={path} />
                </div>
              ))}
            </dd>
          </>
        )}
        <dt>Checked by</dt>
        <dd title={TIERS[tier - 1]?.hint}>
          {TIERS[tier - 1]?.label} (tier {tier})
        </dd>
        <PhaseMarks phase={subtask} />
      </dl>
    </>
  )
}

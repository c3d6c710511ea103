import type { Attempt, FailureCategory } from '@shared/tasks'
import { type Check, type Verification, verificationInWords } from '@shared/verification'
import { Check as Tick, TriangleAlert, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '../ui/button'
import { Callout } from '../ui/feedback'
import { duration } from '../ui/format'
import { LookIcon } from '../ui/look'
import { OUTCOMES } from './looks'
import type { Choice } from './transcripts'

const FAILURES: Record<FailureCategory, string> = {
  model_unavailable: 'The model was unavailable',
  model_busy: 'The model was busy',
  context_overflow: 'The context overflowed',
  step_limit: 'It reached the step limit',
  stuck: 'It was stuck',
  denied: 'A call was denied',
  gave_up: 'It gave up',
  missing_file: 'A file is missing',
  syntax: 'A file does not parse',
  check_failed: 'The check command failed',
  criteria: 'The criteria are not met',
  rejected: 'It was sent back',
  other: 'It failed',
}

const CHECKS: Record<Exclude<Check['kind'], 'verifier'>, string> = {
  files: 'Expected files',
  syntax: 'Syntax',
  command: 'Check command',
  rules: 'The process’s rules',
}

interface AttemptCardProps {
  attempt: Attempt
  number: number
  /** Its own, and those that checked it. */
  sessions: Choice[]
  onShow(sessionId: string): void
}

export function AttemptCard({ attempt, number, sessions, onShow }: AttemptCardProps): ReactNode {
  const { model, started_at, ended_at, failure, verification, denied, answer, accepted } = attempt
  return (
    <section className="attempt stack" aria-label={`Attempt ${number}`}>
      <header className="row">
        <h3>Attempt {number}</h3>
        <span className="grow truncate hint">
          {model} · {ended_at === null ? 'not finished' : duration(ended_at - started_at)}
        </span>
      </header>
      {failure && (
        <Callout tone="bad">
          <strong>{FAILURES[failure.category]}.</strong> {failure.message}
        </Callout>
      )}
      {verification && <Verdict verification={verification} said={failure?.message ?? ''} />}
      {accepted && <p>You accepted this result.</p>}
      {denied.length > 0 && <p className="warn verbatim">Denied: {denied.join('; ')}</p>}
      {answer && (
        <p className="attempt-answer verbatim" dir="auto">
          <span className="hint">Its own account: </span>
          {answer}
        </p>
      )}
      <div className="row attempt-links">
        {sessions.map(({ id, label }) => (
          <Button key={id} onClick={() => onShow(id)}>
            {id === attempt.session_id ? 'Transcript' : `Transcript of ${label.split(': ')[1]}`}
          </Button>
        ))}
      </div>
    </section>
  )
}

/** What is in `said` is on screen already. */
function Verdict({ verification, said }: { verification: Verification; said: string }): ReactNode {
  const { outcome, tier_attempted, tier_completed, skipped, confidence, checks, feedback } = verification
  const { warnings = [] } = verification
  const look = OUTCOMES[outcome]
  const facts = [
    `Tier ${tier_attempted} attempted`,
    tier_completed > 0 ? `tier ${tier_completed} completed` : 'none completed',
    skipped && 'skipped',
    confidence !== null && `confidence ${Number(confidence.toFixed(2))}`,
  ]
  const news = checks
    .reduce((rest, { detail }) => rest.replace(detail, ''), said.includes(feedback) ? '' : feedback)
    .trim()
  return (
    <div className="verdict">
      <p className={`row ${look.tone ?? ''}`}>
        <LookIcon look={look} />
        <strong>{verificationInWords(verification)}</strong>
      </p>
      <p className="hint">{facts.filter(Boolean).join(' · ')}</p>
      {news !== '' && <p className="verbatim">{news}</p>}
      <ul aria-label="Checks">
        {checks.map(({ kind, passed, confidence, detail }, index) => (
          <li key={index} className="row">
            {passed ? <Tick className="good" /> : <X className="bad" />}
            <p className="grow verbatim">
              {kind === 'verifier'
                ? `A verifier said ${passed ? 'yes' : 'no'}, ${Math.round(confidence * 100)}% sure`
                : `${CHECKS[kind]} ${passed ? 'passed' : 'failed'}`}
              {!said.includes(detail) && <span className="hint">{detail}</span>}
            </p>
          </li>
        ))}
      </ul>
      {warnings.length > 0 && (
        <ul aria-label="Warnings">
          {warnings.map((warning, index) => (
            <li key={index} className="row">
              <TriangleAlert className="warn" />
              <p className="grow verbatim">{warning}</p>
            </li>
          ))}
        </ul>
      )}
    </div>
  )
}

import type { ActiveProcess } from '@shared/processes'
import { Check, X } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useEffect } from 'react'
import { focusComposer } from '../composer/focus'
import { Button, IconButton } from '../ui/button'
import { Callout, Loading } from '../ui/feedback'
import { ESCAPE } from '../ui/keys'
import { Revealed } from '../ui/revealed'
import { refOf, useActiveProcess } from './active'
import { CHOSEN_BY, summaryLine, switchProcess } from './badge-choices'
import { dismissProcessAnswer, useProcessAnswer } from './command'
import { Lines } from './lines'
import { openProcesses, useProcesses } from './store'

/** The answer to `/process` or `/process list`. It is no part of the conversation, and leaves the focus alone. */
export function ProcessAnswer(): ReactNode {
  const shown = useProcessAnswer((state) => state.shown)
  const active = useActiveProcess((state) => state.active)
  const isShown = shown !== null
  useEffect(() => (isShown ? dismissProcessAnswer : undefined), [isShown])
  if (!isShown) return null
  const title = shown === 'list' ? 'Processes' : 'Active process'
  const ref = shown === 'show' && active?.source ? refOf(active) : null

  return (
    <section className="process-answer" aria-label={title} aria-live="polite">
      <header className="row">
        <h2 className="grow section-label">{title}</h2>
        <Button look="quiet" onClick={() => openProcesses(ref ?? undefined)}>
          {ref === null ? 'Browse processes' : 'Open it'}
        </Button>
        <IconButton icon={X} label="Dismiss" onClick={dismiss} />
      </header>
      {shown === 'list' ? <List active={active} /> : active && <Facts active={active} />}
    </section>
  )
}

function dismiss(): void {
  dismissProcessAnswer()
  focusComposer()
}

/** That key then does not stop the turn. */
export function dismissOnEscape(event: KeyboardEvent): void {
  if (
    useProcessAnswer.getState().shown === null ||
    event.defaultPrevented ||
    !ESCAPE.matches(event.nativeEvent)
  )
    return
  event.preventDefault()
  dismiss()
}

function Facts({ active }: { active: ActiveProcess }): ReactNode {
  const { name, description, chosen_by, source, tools, warnings } = active
  if (name === null)
    return (
      <p>
        No process is active. Choose one with <code>/process use NAME_OR_PATH</code>.
      </p>
    )
  const facts = Object.entries({
    From: source && (source.file ?? 'Built in'),
    'Brings tools': tools.bundled.join(', '),
    Requires: tools.required.join(', '),
    Excludes: tools.excluded.join(', '),
  })
  return (
    <div className="verbatim">
      <p>
        <strong>{name}</strong> <span className="hint">{chosen_by && CHOSEN_BY[chosen_by]}</span>
      </p>
      <p dir="auto">
        <Revealed text={description} />
      </p>
      {facts.map(
        ([label, text]) =>
          text && (
            <p key={label} className="hint">
              {label}: {text}
            </p>
          ),
      )}
      {warnings.length > 0 && (
        <Callout tone="warn">
          <Lines lines={warnings} />
        </Callout>
      )}
    </div>
  )
}

function List({ active }: { active: ActiveProcess | null }): ReactNode {
  const processes = useProcesses((state) => state.processes)
  const error = useProcesses((state) => state.error)
  if (error) return <Callout tone="bad">{error}</Callout>
  if (!processes) return <Loading>Loading the processes…</Loading>

  function choose(name: string): void {
    switchProcess(name)
    dismiss()
  }

  return (
    <ul>
      {processes.map((process) => {
        const isActive = active !== null && refOf(active) === process.name
        return (
          <li key={process.name}>
            <button
              className="list-item"
              aria-current={isActive}
              title={`Work with ${process.name} in this folder`}
              onClick={() => choose(process.name)}
            >
              <span className="truncate">{process.name}</span>
              <span className="grow truncate hint">{summaryLine(process)}</span>
              {isActive && <Check className="accent" />}
            </button>
          </li>
        )
      })}
    </ul>
  )
}

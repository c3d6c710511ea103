import { describeJobState, type JobInfo } from '@shared/jobs'
import { ChevronRight, CircleStop, Keyboard } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Output } from '../conversation/output'
import { CommandLine } from '../terminal/command-line'
import { useTyping } from '../terminal/use-typing'
import { Button, IconButton } from '../ui/button'
import { Callout } from '../ui/feedback'
import { Panel } from '../ui/panel'
import { Revealed } from '../ui/revealed'
import { useRequest } from '../ui/use-request'
import './jobs.css'
import { stopJob, useJobs } from './store'

export function JobsPanel(): ReactNode {
  const { sessionId, jobs } = useJobs()
  if (sessionId === null || jobs.length === 0) return null
  const running = jobs.filter(({ state }) => state === 'running')
  const ended = jobs.filter(({ state }) => state !== 'running')
  return (
    <Panel title="Background commands" count={running.length > 0 ? String(running.length) : undefined}>
      <ul className="jobs">
        {[...ended, ...running].toReversed().map((job) => (
          <Job key={job.id} sessionId={sessionId} job={job} />
        ))}
      </ul>
    </Panel>
  )
}

function Job({ sessionId, job }: { sessionId: string; job: JobInfo }): ReactNode {
  const [choice, setChoice] = useState<boolean | null>(null)
  const { isTyping, setTyping, opener, leave } = useTyping()
  const stop = useRequest<void>()
  const isRunning = job.state === 'running'
  const wentWrong = !isRunning && job.state !== 'stopped' && job.exit_code !== 0
  const isOpen = job.asks !== null || (choice ?? (isRunning || wentWrong))
  const problem = stop.error ?? job.problem
  return (
    <li>
      <button
        className="job-command"
        title={job.command}
        aria-expanded={isOpen}
        onClick={() => setChoice(!isOpen)}
      >
        <ChevronRight />
        <span className="truncate mono">
          <Revealed text={job.command} />
        </span>
      </button>
      <div className="job-state row">
        <span
          className={`grow truncate ${job.asks ? 'warn' : isRunning ? 'accent' : wentWrong ? 'bad' : 'hint'}`}
          role="status"
        >
          {describeJobState(job)}
        </span>
        {job.takes_input && (
          <IconButton
            ref={opener}
            icon={Keyboard}
            label={`Type to ${job.command}`}
            aria-expanded={isTyping || job.asks !== null}
            onClick={() => setTyping(!isTyping)}
          />
        )}
        {isRunning && (
          <Button
            look="quiet"
            icon={CircleStop}
            aria-label={`Stop ${job.command}`}
            disabled={stop.pending}
            onClick={() => stop.run(() => stopJob(sessionId, job.id))}
          >
            Stop
          </Button>
        )}
      </div>
      {problem && <Callout tone="bad">{problem}</Callout>}
      {isOpen && job.output.trim() !== '' && <Output text={job.output} tail />}
      {job.takes_input && (isTyping || job.asks) && (
        <CommandLine
          sessionId={sessionId}
          id={job.id}
          hidden={job.asks?.hidden}
          takesFocus={isTyping}
          onFocus={() => setTyping(true)}
          onLeave={leave}
        />
      )}
    </li>
  )
}

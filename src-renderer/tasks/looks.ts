import type { Subtask, Task } from '@shared/tasks'
import type { Verification } from '@shared/verification'
import {
  Circle,
  CircleCheck,
  CircleDot,
  CircleHelp,
  CirclePause,
  CircleSlash,
  CircleStop,
  CircleX,
  Hand,
  LoaderCircle,
  Replace,
  ShieldCheck,
  SquareTerminal,
} from 'lucide-react'
import type { Look } from '../ui/look'

export const NEEDS_YOU: Look = { icon: Hand, label: 'Needs you', tone: 'warn' }
export const PAUSED: Look = { icon: CirclePause, label: 'Paused' }
export const FAILED: Look = { icon: CircleX, label: 'Failed', tone: 'bad' }

export const busy = (label: string): Look => ({ icon: LoaderCircle, label, tone: 'accent' })

export const OUTCOMES: Record<Verification['outcome'], Look> = {
  passed: { icon: ShieldCheck, label: 'Verified', tone: 'good' },
  unchecked: { icon: CircleDot, label: 'Done, unchecked' },
  unverified: { icon: CircleHelp, label: 'Unverified', tone: 'warn' },
  doubtful: { icon: CircleHelp, label: 'Unverified', tone: 'warn' },
  failed: FAILED,
}

/** A task that has completed may hold work that had nothing to check, so it is never green. */
export function taskLook({
  status,
  phase,
  elsewhere,
  progress,
}: Pick<Task, 'status' | 'phase' | 'elsewhere' | 'progress'>): Look {
  switch (status) {
    case 'running':
      if (elsewhere) return { icon: SquareTerminal, label: 'Running elsewhere' }
      return busy(phase === 'executing' ? 'Running' : 'Planning')
    case 'waiting':
      return elsewhere ? { ...NEEDS_YOU, label: 'Waits elsewhere' } : NEEDS_YOU
    case 'paused':
      return PAUSED
    case 'completed':
      if (progress.unverified > 0)
        return { ...OUTCOMES.unverified, label: `Done, ${progress.unverified} unverified` }
      return { icon: CircleCheck, label: 'Completed' }
    case 'failed':
      return FAILED
    case 'interrupted':
      return { icon: CircleStop, label: 'Interrupted' }
  }
}

export function subtaskLook({ status, attempts }: Subtask): Look {
  const verification = attempts.at(-1)?.verification
  switch (status) {
    case 'pending':
      return { icon: Circle, label: attempts.length > 0 ? 'Not finished' : 'Not started' }
    case 'running':
      return busy('Running')
    case 'verifying':
      return busy('Verifying')
    case 'recovering':
      return busy('Replanning')
    case 'completed':
      if (verification?.outcome === 'passed' && verification.tier_completed === 1)
        return { icon: CircleCheck, label: 'Checks passed', tone: 'good' }
      return OUTCOMES[verification?.outcome ?? 'unchecked']
    case 'failed':
      return FAILED
    case 'skipped':
      return { icon: CircleSlash, label: 'Skipped' }
    case 'replaced':
      return { icon: Replace, label: 'Replaced' }
  }
}

/** The first line of its goal. */
export function nameOf({ goal }: Task): string {
  return goal.trimStart().slice(0, 200).split('\n', 1)[0]?.trim() ?? ''
}

import type { TurnResult } from '@shared/events'
import type { UserBody } from '@shared/messages'
import type { Grants, PermissionMode } from '@shared/permissions'
import type { Session } from '@shared/sessions'
import type { Model } from '../models/model'
import type { Ledger } from '../store/ledger'
import type { Order } from '../tasks/host'
import type { TurnSkills } from '../tools/skill'
import type { HelperReport, Helpers } from '../tools/tool'
import type { FollowedProcess } from './processes/processes'
import type { Prompts } from './prompts'
import type { Tally } from './turns/tally'

/** What holds a session's lease for a while: a turn, or a run of a task. */
export interface Work {
  /** False once a new message can no longer join it. */
  readonly accepting: boolean
  readonly prompts: Prompts
  /** Rejects only before `onStored`. After that, a failure is its result. */
  run(onStored: () => void): Promise<TurnResult>
  /** Stores a message for the next step. False where it has ended meanwhile. */
  steer(message: UserBody): Promise<boolean>
  /** Puts `message` in the place of one that waits, or else withdraws that. Rejects where it is too late. */
  revise?(id: number, message?: UserBody): Promise<void>
  /** Takes on the session's new model or mode. */
  adopt(session: Session): void
  stop(): void
}

export interface Authority {
  mode: PermissionMode
  grants: Grants
}

/** What a child takes from the work that started it. */
export interface Parent {
  signal: AbortSignal
  prompts: Prompts
  tally: Tally
  /** Read at each decision, so that a child follows the user's change of mode. */
  authority(): Promise<Authority>
  /** A conversation's follows the user's switch. A task's is the one that it began with. */
  process: FollowedProcess
  /** Waits out a task's pause, and counts against its budget. */
  beforeStep(): Promise<void>
}

/** What sets a child's turn apart from a conversation's. */
export interface Assignment extends Omit<Order, 'message'> {
  parent: Parent
  ledger: Ledger
  /** Says whose its prompts are. */
  label: string
  /** The session whose background commands it shares. The default is its own. */
  jobsOf?: string
  /** Rules that hold for it alone. */
  allow?: string[]
  /** Gives the skills, where it shares one reading of them with others. */
  skills?: () => Promise<TurnSkills>
  /** Answers in place of a model. */
  script?: Model
}

/** The call that starts a sub-agent or a task. */
export interface Caller {
  session: Session
  callId: string
  parent: Parent
  ledger: Ledger
  /** The caller's own, where it is a child. */
  label?: string
  /** A line of live output. */
  report(line: string): void
}

export interface Children {
  spawn(caller: Caller, prompt: string, readOnly: boolean): Promise<HelperReport>
  delegate(caller: Caller, goal: string): ReturnType<Helpers['delegate']>
}

/** Calls `stop` when the parent stops. Gives the function that ends this. */
export function stopWith(parent: Parent | undefined, stop: () => void): () => void {
  if (parent?.signal.aborted) stop()
  parent?.signal.addEventListener('abort', stop)
  return () => parent?.signal.removeEventListener('abort', stop)
}

/** Stops the child that `run` starts where one of its steps takes longer than this. A pause does not count. */
export function withStepTimeout<Result>(
  parent: Parent,
  seconds: number,
  run: (parent: Parent) => Promise<Result>,
): Promise<Result> {
  const late = new AbortController()
  let timer: NodeJS.Timeout | undefined
  return run({
    ...parent,
    signal: AbortSignal.any([parent.signal, late.signal]),
    async beforeStep() {
      clearTimeout(timer)
      await parent.beforeStep()
      timer = setTimeout(() => late.abort(), seconds * 1000)
    },
  }).finally(() => clearTimeout(timer))
}

/** What a child's end is to the call that started it. */
export const OUTCOMES = { completed: 'ok', failed: 'error', interrupted: 'interrupted' } as const

/** How often it looks for what other processes have asked of it. */
export const POLL_MS = 500

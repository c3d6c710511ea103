import type { TurnResult } from '@shared/events'
import type { Message } from '@shared/messages'
import type { ProcessDefinition } from '@shared/process-definition'
import type { Approval, ApprovalAnswer } from '@shared/prompts'
import type { SessionKind } from '@shared/sessions'
import type { Attempt, Subtask, TaskFile } from '@shared/tasks'
import type { Config } from '../config/config'
import type { Store } from '../store/store'
import type { Offload } from '../tools/offload/offload'
import type { Tool } from '../tools/tool'

/** What a child session is to do. It runs on the loop of a conversation, with no more permission than its parent. */
export interface Order {
  /** What the user has said since the goal is added to it. */
  message: string
  /** The parts of the message that a summary must keep. Long ones are cut, so the short come first. */
  gist?: string[]
  /** Follows the system text. */
  role: string
  /** Always offered, besides the built-in ones. */
  tools?: Tool[]
  readOnly?: boolean
  /** It asks nobody: what needs approval is denied. */
  alone?: boolean
  maxSteps: number
  /** Hears of each call that it makes, also of one too malformed to reach its tool. */
  onCall?(tool: string): void
  /** Ends it after a step, with no further request. */
  isDone?(): boolean
  /** Is sent, twice at most, where the model stops before it is done. */
  reminder?: string
  /** The transcripts that it may recall besides its own. */
  related?: { name: string; session_id: string }[]
}

export interface ChildResult extends TurnResult {
  /** Its whole transcript. */
  messages: readonly Message[]
}

export interface NewChild {
  kind: Extract<SessionKind, 'planner' | 'subtask' | 'verifier'>
  /** A name in the config. */
  model: string
  subtask?: string
}

export interface CheckRun {
  session_id: string
  /** `not_run`: a rule, the mode or a hook kept it from running. */
  outcome: 'passed' | 'failed' | 'not_run'
  /** Its output and exit code, or why it did not run. */
  text: string
}

export interface SideRequest {
  /** For the header X-Loom-Purpose. */
  purpose: string
  system: string
  /** Is given the tokens that the message may take. */
  message(room: number): string
}

/** A decision that the task puts to a person. */
export type Decision = Pick<Approval, 'tool' | 'title' | 'reason' | 'preview' | 'choices'>

/** All that a running task needs from the rest of Loom. */
export interface TaskHost {
  id: string
  goal: string
  /** As it was when the task began. Its persona and tools reach each child by themselves. */
  process: ProcessDefinition | undefined
  workspace: string
  /** As it was when this run began, with the task's own check command. */
  config: Config
  /** The task's model, which keeps each role that the config does not take from it. */
  model: string
  store: Store
  /** Aborted when the task must stop. What waits on it then rejects with its reason. */
  signal: AbortSignal
  stop(reason: unknown): void
  /** Resolves at once, unless the task is paused. */
  unpaused(): Promise<void>
  offload: Offload
  /** A model's context, in tokens, where that is known. */
  windowOf(model: string): Promise<number | undefined>
  /** Makes a child session, and gives its id. */
  open(child: NewChild): Promise<string>
  /** A model's failure is a result. It rejects only where the task stops, or Loom itself cannot go on. */
  run(sessionId: string, order: Order): Promise<ChildResult>
  /** Runs the configured command as a call, so in the sandbox and undoable. One at a time. */
  runCheck(subtask: string, command: string): Promise<CheckRun>
  /** Of all attempts at a subtask. */
  changedFiles(subtask: string): Promise<TaskFile[]>
  /** What a file held before the subtask first changed it. Undefined where it was no text, or is not saved. */
  textBefore(subtask: string, path: string): Promise<string | undefined>
  /** Whether the rules and guards let a model read this file unasked. Takes a real, absolute path. */
  mayRead(path: string): Promise<boolean>
  /** One request to the extractor, with no tools. It may outlive the task, and ends with Loom. Gives the reply's text. */
  extract(request: SideRequest): Promise<string>
  /** For work that must not hold up the task. Loom waits for it before it closes, and a failure becomes a warning. */
  inBackground(what: string, work: Promise<void>): void
  /** Both resolve to undefined where there is nobody to ask. */
  approve(decision: Decision, subtask?: string): Promise<ApprovalAnswer | undefined>
  ask(question: string, options: string[], subtask: string): Promise<string | undefined>
  /** An attempt has passed after others failed. */
  learnFix(subtask: Subtask, passed: Attempt): Promise<void>
}

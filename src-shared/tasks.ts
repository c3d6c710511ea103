import { z } from 'zod'
import { ChangeKind } from './changes'
import { Usage } from './messages'
import { Grants, PermissionMode } from './permissions'
import { PlannedSubtask } from './plan'
import { Prompt } from './prompts'
import { Verification } from './verification'

/** `waiting`: a prompt is open. `interrupted`: it was cancelled, or its Loom ended. It can be resumed, as can `failed`. */
export const TaskStatus = z.enum(['running', 'waiting', 'paused', 'completed', 'failed', 'interrupted'])
export type TaskStatus = z.infer<typeof TaskStatus>

export function isUnderWay(status: TaskStatus): boolean {
  return status === 'running' || status === 'waiting' || status === 'paused'
}

export const FailureCategory = z.enum([
  'model_unavailable',
  'model_busy',
  'context_overflow',
  'step_limit',
  'stuck',
  'denied',
  'gave_up',
  'missing_file',
  'syntax',
  'check_failed',
  'criteria',
  'rejected',
  'other',
])
export type FailureCategory = z.infer<typeof FailureCategory>

export const AttemptFailure = z.object({ category: FailureCategory, message: z.string() })
export type AttemptFailure = z.infer<typeof AttemptFailure>

export const Attempt = z.object({
  /** The child session that holds its transcript. */
  session_id: z.string(),
  model: z.string(),
  started_at: z.number(),
  ended_at: z.number().nullable(),
  /** The model's own account. Null until it has stopped. */
  answer: z.string().nullable(),
  /** The titles of the calls that were denied. */
  denied: z.array(z.string()),
  verification: Verification.nullable(),
  /** A person looked at a doubtful result, and accepted it. */
  accepted: z.boolean(),
  failure: AttemptFailure.nullable(),
})
export type Attempt = z.infer<typeof Attempt>

/**
 * `recovering`: its retries are used up, and it is being replanned or waits for a person. `skipped`: something that it
 * depends on failed, or a critical phase did. `replaced`: a later plan took its place.
 */
export const SubtaskStatus = z.enum([
  'pending',
  'running',
  'verifying',
  'recovering',
  'completed',
  'failed',
  'skipped',
  'replaced',
])
export type SubtaskStatus = z.infer<typeof SubtaskStatus>

export const Subtask = PlannedSubtask.extend({
  status: SubtaskStatus,
  attempts: z.array(Attempt),
  /** How many of the attempts came before its retries were last renewed, by a new plan or by a person. */
  earlier_attempts: z.number(),
  /** From the phase with its id. If it fails after its retries, nothing new starts and the task fails. */
  is_critical_path: z.boolean().optional(),
  /** From the phase with its id. It waits for the other subtasks to end, and is given their results. */
  is_synthesis: z.boolean().optional(),
  /** The critical phase whose failure is why it is `skipped`, though it does not depend on that. */
  halted_by: z.string().optional(),
})
export type Subtask = z.infer<typeof Subtask>

/** Tokens leave out what was read from a cache, and seconds the time spent paused or waiting for a person. */
export const Effort = z.object({ steps: z.number(), tokens: z.number(), seconds: z.number() })
export type Effort = z.infer<typeof Effort>

export const NO_EFFORT: Effort = { steps: 0, tokens: 0, seconds: 0 }

/** Its id is also a session's. That session carries its events and prompts, and is the parent of those that it runs. */
export const Task = z.object({
  id: z.string(),
  goal: z.string(),
  workspace: z.string(),
  status: TaskStatus,
  /** How far it has come: asking what it may do, planning, showing the plan, or running it. */
  phase: z.enum(['starting', 'planning', 'review', 'executing']),
  /** It has been told to pause. While a prompt is open, its status is `waiting` all the same. */
  paused: z.boolean(),
  /** Another Loom process runs it. Its prompts can be answered only there. */
  elsewhere: z.boolean(),
  /** The conversation that delegated it. */
  conversation_id: z.string().nullable(),
  /** The name of the process that it began with. */
  process: z.string().nullable(),
  model: z.string(),
  permission_mode: PermissionMode,
  grants: Grants,
  /** `unverified` are among the `completed`. */
  progress: z.object({ completed: z.number(), unverified: z.number(), total: z.number() }),
  /** What counts against `budget`. Resuming a failed task counts anew. */
  spent: Effort,
  budget: Effort,
  usage: Usage,
  cost: z.number().nullable(),
  /** Why it failed or was interrupted. */
  reason: z.string().nullable(),
  created_at: z.number(),
  updated_at: z.number(),
})
export type Task = z.infer<typeof Task>

export const TaskFile = z.object({ path: z.string(), kind: ChangeKind })
export type TaskFile = z.infer<typeof TaskFile>

export const TaskView = Task.extend({
  subtasks: z.array(Subtask),
  prompts: z.array(Prompt),
  /** What the user has said since the goal. */
  steering: z.array(z.string()),
  /** The completed subtasks whose verification was skipped or in doubt. */
  unverified: z.array(z.string()),
  /** The subtasks whose changes the user has all undone. They do not run again. */
  undone: z.array(z.string()),
  /** What it has changed in all, but for what was undone. */
  files: z.array(TaskFile),
  /** Markdown, written by Loom from the state. Null while it is under way. */
  report: z.string().nullable(),
})
export type TaskView = z.infer<typeof TaskView>

/** One line of a task's event log. */
export const TaskEvent = z.object({
  /** Grows with every event, across tasks. */
  seq: z.number(),
  at: z.number(),
  type: z.enum([
    ...['started', 'resumed', 'paused', 'steered', 'planning', 'planned', 'asked', 'answered', 'ended'],
    ...['subtask_started', 'subtask_verifying', 'subtask_completed', 'attempt_failed'],
    ...['subtask_failed', 'subtask_skipped', 'warning'],
  ] as const),
  subtask: z.string().nullable(),
  /** For people. */
  text: z.string(),
  /** With `asked` and `answered`. */
  prompt_id: z.string().optional(),
})
export type TaskEvent = z.infer<typeof TaskEvent>

/** An entry of a task's archive. A model wrote it, or for an error Loom, so it is information and permits nothing. */
export const Memory = z.object({
  id: z.number(),
  subtask: z.string(),
  /** `decision`, `finding`, `error`, or a type that the task's process adds. */
  type: z.string(),
  text: z.string(),
  created_at: z.number(),
})
export type Memory = z.infer<typeof Memory>

/** Of each subtask's answer, in a report. */
export const REPORTED_CHARS = 600

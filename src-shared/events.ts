import { z } from 'zod'
import { CallPreview } from './call-preview'
import { ErrorInfo } from './errors'
import { Message, Usage } from './messages'
import { Prompt } from './prompts'
import { InboxItem, Session, TurnStatus } from './sessions'
import { SnapshotStatus } from './snapshots'
import { Task, TaskEvent } from './tasks'
import { Todo } from './todos'

export const Retry = z.object({ attempt: z.number(), delay_ms: z.number(), reason: z.string() })
export type Retry = z.infer<typeof Retry>

/** A reply as it arrives. */
export const StreamEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), delta: z.string() }),
  z.object({ type: z.literal('thinking'), delta: z.string() }),
  /** The model has begun to write a call. */
  z.object({ type: z.literal('call_drafting'), name: z.string() }),
  /** More of the file or command that the model is writing. `index` counts the reply's `call_drafting` events from 0. */
  CallPreview.extend({ type: z.literal('call_delta'), index: z.number(), name: z.string() }),
  /** What Loom is busy with before the reply, such as a summary or loading a model. */
  z.object({ type: z.literal('activity'), text: z.string() }),
  /** The reply starts over: drop what has streamed since the last message. */
  Retry.extend({ type: z.literal('retry') }),
])
export type StreamEvent = z.infer<typeof StreamEvent>

export const TurnResult = z.object({
  status: TurnStatus,
  /** The turn's last reply. */
  text: z.string(),
  usage: Usage,
  /** In US dollars, where prices are known. */
  cost: z.number().optional(),
  error: ErrorInfo.optional(),
})
export type TurnResult = z.infer<typeof TurnResult>

export const SessionEvent = z.discriminatedUnion('type', [
  ...StreamEvent.options,
  z.object({ type: z.literal('turn_started') }),
  TurnResult.extend({ type: z.literal('turn_ended') }),
  /** A message was stored. A call's result arrives this way too. */
  z.object({ type: z.literal('message'), message: Message }),
  z.object({
    type: z.literal('tool_call'),
    id: z.string(),
    name: z.string(),
    /** The parsed object, or the model's text where that is not JSON. */
    arguments: z.unknown(),
    title: z.string(),
  }),
  z.object({
    type: z.literal('tool_started'),
    id: z.string(),
    title: z.string(),
    /** The user has changed it, so its arguments no longer say what runs. */
    amended: z.boolean().optional(),
  }),
  /** `delta` adds finished lines. `partial` replaces the unfinished one, such as a progress bar. */
  z.object({ type: z.literal('tool_output'), id: z.string(), delta: z.string(), partial: z.string() }),
  z.object({ type: z.literal('prompt'), prompt: Prompt }),
  z.object({ type: z.literal('prompt_closed'), id: z.string() }),
  z.object({ type: z.literal('inbox'), items: z.array(InboxItem) }),
  z.object({ type: z.literal('todos'), items: z.array(Todo) }),
  /** The session's changelog has moved: ask for it again. */
  z.object({ type: z.literal('changes') }),
  /** A background command has started, printed or ended: list the session's jobs again. */
  z.object({
    type: z.literal('jobs'),
    /** One has just begun to wait for input, and this is its question. */
    asks: z.string().optional(),
  }),
  z.object({ type: z.literal('session'), session: Session }),
  /** The session's head has moved to another branch: get the session again. */
  z.object({ type: z.literal('rewound') }),
  z.object({ type: z.literal('session_deleted') }),
  z.object({ type: z.literal('snapshot'), status: SnapshotStatus }),
  /** What the user just said is kept for later sessions. */
  z.object({ type: z.literal('learned'), texts: z.array(z.string()) }),
  /** On a task's session. `event` is what was added to its log, if anything. For the subtasks, get the task again. */
  z.object({ type: z.literal('task'), task: Task, event: TaskEvent.optional() }),
])
export type SessionEvent = z.infer<typeof SessionEvent>

/** `seq` goes up by one with each event of an engine. */
export const LoomEvent = z.intersection(z.object({ seq: z.number(), session_id: z.string() }), SessionEvent)
export type LoomEvent = z.infer<typeof LoomEvent>

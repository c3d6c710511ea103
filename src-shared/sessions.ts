import { z } from 'zod'
import { Notice, Usage, UserBody } from './messages'
import { PermissionMode } from './permissions'
import { Thinking } from './settings'

export const Workspace = z.object({
  path: z.string(),
  name: z.string(),
  opened_at: z.number(),
  /** False once the folder has been moved or deleted. */
  exists: z.boolean(),
})
export type Workspace = z.infer<typeof Workspace>

/** In tokens: how much the next request holds, and how much the model takes, where that is known. */
export const ContextUse = z.object({ used: z.number(), window: z.number().nullable() })
export type ContextUse = z.infer<typeof ContextUse>

/** Only a `conversation` takes messages, and is listed. `agent` is a sub-agent, and `check` a task's check command. */
export const SessionKind = z.enum([
  'conversation',
  'task',
  'planner',
  'subtask',
  'verifier',
  'check',
  'agent',
])
export type SessionKind = z.infer<typeof SessionKind>

/** How a turn has ended since the user last looked. */
export const Unread = z.enum(['completed', 'failed'])
export type Unread = z.infer<typeof Unread>

export const Session = z.object({
  id: z.string(),
  kind: SessionKind,
  /** The session that started it, with the call or for the subtask. */
  parent: z
    .object({ id: z.string(), call_id: z.string().nullable(), subtask: z.string().nullable() })
    .nullable(),
  workspace: z.string(),
  /** The user's, a model's, or else the start of the first message. Empty before that. */
  title: z.string(),
  /** A model's name in the config. */
  model: z.string(),
  permission_mode: PermissionMode,
  /** Null leaves it to the model's config. */
  thinking: Thinking.nullable(),
  /** `elsewhere`: another Loom process is running a turn in it. */
  status: z.enum(['idle', 'running', 'waiting', 'elsewhere']),
  unread: Unread.nullable(),
  turns: z.number(),
  /** With that of the sessions below it, as is `cost`. */
  usage: Usage,
  /** In US dollars, of the requests whose price is known. Null where there were none. */
  cost: z.number().nullable(),
  /** Null until the session's present model has answered on its present branch. */
  context: ContextUse.nullable(),
  created_at: z.number(),
  updated_at: z.number(),
})
export type Session = z.infer<typeof Session>

/** Stored while a step runs. It joins the history before the next one. */
export const InboxItem = z.object({ id: z.number(), body: z.discriminatedUnion('role', [UserBody, Notice]) })
export type InboxItem = z.infer<typeof InboxItem>

export const TurnStatus = z.enum(['completed', 'failed', 'interrupted'])
export type TurnStatus = z.infer<typeof TurnStatus>

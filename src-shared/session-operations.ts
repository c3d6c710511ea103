import { z } from 'zod'
import { Live } from './live'
import { MAX_MESSAGE_CHARS, Message } from './messages'
import { Empty, InSession, operation, Path } from './operation'
import { OutgoingMessage } from './outgoing'
import { PageQuery, pageOf } from './page'
import { PermissionMode } from './permissions'
import { ProcessRef } from './processes'
import { ApprovalAnswer, Prompt } from './prompts'
import { InboxItem, Session } from './sessions'
import { ModelName, Thinking } from './settings'
import { Todo } from './todos'

/** All that a client needs to draw a session. It then applies the events after `event_seq`. */
export const SessionView = z.object({
  session: Session,
  /** The newest messages, oldest first. The cursor leads to earlier ones. Events may repeat some, by `seq`. */
  messages: pageOf(Message),
  inbox: z.array(InboxItem),
  todos: z.array(Todo),
  live: Live,
  event_seq: z.number(),
})
export type SessionView = z.infer<typeof SessionView>

export const sessionOperations = {
  /** Most recently used first. */
  'sessions.list': operation(
    'GET /sessions',
    PageQuery.extend({ workspace: Path.optional() }),
    pageOf(Session),
  ),
  'sessions.create': operation(
    'POST /sessions',
    z.object({
      workspace: Path,
      model: ModelName.optional(),
      permission_mode: PermissionMode.optional(),
      thinking: Thinking.optional(),
      /** For this session alone. Without it, the workspace's active process, or else process.default. */
      process: ProcessRef.optional(),
    }),
    Session,
  ),
  'sessions.get': operation(
    'GET /sessions/:session_id',
    InSession,
    SessionView.extend(Session.pick({ id: true, status: true }).shape),
  ),
  /** Takes effect at once, also within a running turn. */
  'sessions.update': operation(
    'PATCH /sessions/:session_id',
    InSession.extend({
      model: ModelName.optional(),
      permission_mode: PermissionMode.optional(),
      thinking: Thinking.nullable().optional(),
      /** For this conversation alone. */
      process: ProcessRef.optional(),
      title: z
        .string()
        .trim()
        .min(1, 'A title needs some text.')
        .max(200, 'A title may have 200 characters.')
        .optional(),
    }),
    Session,
  ),
  'sessions.messages': operation(
    'GET /sessions/:session_id/messages',
    InSession.extend(PageQuery.shape),
    pageOf(Message),
  ),
  /** The sessions that it started, oldest first: sub-agents and tasks, or a task's own. */
  'sessions.children': operation(
    'GET /sessions/:session_id/children',
    InSession.extend(PageQuery.shape),
    pageOf(Session),
  ),
  /** Answers once the message is stored. It starts a turn, or joins the running one at its next step. */
  'sessions.send': operation('POST /sessions/:session_id/messages', OutgoingMessage, Empty),
  /** Goes on with a turn that failed or was cut off, with no new message. */
  'sessions.retry': operation('POST /sessions/:session_id/retry', InSession, Empty),
  /**
   * Summarises the conversation now, with an eye on `focus`. It runs and stops like a turn, and answers once it has
   * begun. A notice tells what came of it.
   */
  'sessions.compact': operation(
    'POST /sessions/:session_id/compact',
    InSession.extend({
      focus: z.string().trim().max(1000, 'The focus may have 1,000 characters.').optional(),
    }),
    Empty,
  ),
  'sessions.stop': operation('POST /sessions/:session_id/stop', InSession, Empty),
  'sessions.approve': operation(
    'POST /sessions/:session_id/approve',
    InSession.extend({ id: z.string(), ...ApprovalAnswer.shape }),
    Empty,
  ),
  /** The user has begun to change a proposed edit, so no later mode or rule may apply it without their answer. */
  'sessions.hold': operation('POST /sessions/:session_id/hold', InSession.extend({ id: z.string() }), Empty),
  'sessions.answer': operation(
    'POST /sessions/:session_id/answer',
    InSession.extend({ id: z.string(), answer: z.string().trim().min(1).max(MAX_MESSAGE_CHARS) }),
    Empty,
  ),

  /** All that waits for a person in this Loom. Each is answered at its `session_id`, which may be a task's id. */
  'approvals.list': operation(
    'GET /approvals',
    Empty,
    z.object({ items: z.array(z.object({ id: z.string(), session_id: z.string(), prompt: Prompt })) }),
  ),
}

import { z } from 'zod'
import { attentionOperations } from './attention'
import { changeOperations } from './change-operations'
import { commandOperations } from './commands'
import { composerOperations } from './composer'
import { deliverableOperations } from './deliverables'
import { doctorOperations } from './doctor'
import { downloadOperations } from './downloads'
import { fileOperations } from './files'
import { historyOperations } from './history'
import { jobOperations } from './jobs'
import { lessonOperations } from './lessons'
import { Live } from './live'
import { mcpOperations } from './mcp'
import { mcpSettingsOperations } from './mcp-settings'
import { MAX_MESSAGE_CHARS, Message } from './messages'
import { Empty, InSession, MaybeInWorkspace, operation, Path } from './operation'
import { OutgoingMessage } from './outgoing'
import { packageOperations } from './packages'
import { PageQuery, pageOf } from './page'
import { permissionOperations } from './permission-operations'
import { PermissionMode } from './permissions'
import { authorOperations, processOperations, ProcessRef, trialOperations } from './processes'
import { ApprovalAnswer, Prompt } from './prompts'
import { runnerOperations } from './runner'
import { InboxItem, Session, Workspace } from './sessions'
import {
  KeyStorage,
  ModelEntry,
  ModelFacts,
  ModelName,
  ModelSettings,
  ModelTest,
  Settings,
  SpendingLimit,
  Thinking,
} from './settings'
import { setupOperations } from './setup'
import { skillOperations } from './skills'
import { taskOperations } from './task-operations'
import { terminalOperations } from './terminals'
import { Todo } from './todos'
import { tourOperations } from './tour'
import { webhookOperations } from './webhooks'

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

/** Without `api_key`, the key saved for `name` is used, provided that it was saved for the same server. */
const ModelDraft = z.object({
  name: ModelName.optional(),
  settings: ModelSettings,
  api_key: z.string().trim().min(1).max(10_000).optional(),
})

/** Every command and query. IPC and HTTP are both generated from this table. */
export const contract = {
  'app.info': operation(
    'GET /info',
    Empty,
    /** `workspace` is the folder that Loom was started with, if any. */
    z.object({ version: z.string(), user_home: z.string(), workspace: z.string().nullable() }),
  ),

  'workspaces.list': operation('GET /workspaces', PageQuery, pageOf(Workspace)),
  'workspaces.open': operation('POST /workspaces', z.object({ path: Path }), Workspace),
  /** For picking a folder where there is no native dialog. It starts in the user's home. */
  'folders.list': operation(
    'GET /folders',
    PageQuery.extend({ path: Path.optional() }),
    z.object({
      path: z.string(),
      parent: z.string().nullable(),
      folders: pageOf(z.object({ name: z.string(), path: z.string() })),
    }),
  ),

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

  ...historyOperations,
  ...attentionOperations,
  ...composerOperations,
  ...fileOperations,
  ...terminalOperations,
  ...changeOperations,
  ...taskOperations,
  ...webhookOperations,
  ...deliverableOperations,
  ...processOperations,
  ...packageOperations,
  ...authorOperations,
  ...trialOperations,
  ...mcpOperations,
  ...mcpSettingsOperations,
  ...skillOperations,
  ...commandOperations,
  ...lessonOperations,
  ...jobOperations,
  ...permissionOperations,
  ...setupOperations,
  ...runnerOperations,
  ...downloadOperations,
  ...tourOperations,
  ...doctorOperations,

  /** With a `workspace` that is trusted, its own config counts too. */
  'settings.get': operation('GET /settings', MaybeInWorkspace, Settings),
  'settings.update': operation(
    'PATCH /settings',
    z.object({
      default_model: ModelName.optional(),
      permission_mode: PermissionMode.optional(),
      /** Replaces both limits. */
      spending_limit: SpendingLimit.optional(),
    }),
    Settings,
  ),
  /** Where a new key would go. `location` names the keychain or the file. */
  'settings.key_storage': operation(
    'GET /settings/key-storage',
    Empty,
    z.object({ storage: KeyStorage, location: z.string() }),
  ),
  /** From the config alone: no server is asked. */
  'models.list': operation(
    'GET /models',
    MaybeInWorkspace,
    z.object({ items: z.array(ModelEntry.extend({ id: z.string(), default: z.boolean() })) }),
  ),
  'models.save': operation('PUT /models/:name', ModelDraft.required({ name: true }), Settings),
  'models.remove': operation('DELETE /models/:name', z.object({ name: ModelName }), Settings),
  'models.test': operation('POST /models/test', ModelDraft, ModelTest),
  /** Asks the server, and never the model, so it costs nothing. */
  'models.facts': operation(
    'GET /models/:name/facts',
    z.object({ name: ModelName, workspace: Path.optional() }),
    ModelFacts,
  ),
  /** The model ids that a server offers. */
  'models.discover': operation(
    'POST /models/discover',
    ModelDraft.extend({ settings: ModelSettings.omit({ model: true }) }),
    z.object({ models: z.array(z.string()) }),
  ),
}

export type OperationName = keyof typeof contract
export type Input<Name extends OperationName> = z.input<(typeof contract)[Name]['input']>
export type ParsedInput<Name extends OperationName> = z.output<(typeof contract)[Name]['input']>
export type Output<Name extends OperationName> = z.output<(typeof contract)[Name]['output']>

export function isOperationName(name: unknown): name is OperationName {
  return typeof name === 'string' && Object.hasOwn(contract, name)
}

import type { z } from 'zod'
import type { Hunk } from '@shared/hunks'
import type { Image, Message } from '@shared/messages'
import type { Preview } from '@shared/prompts'
import type { Todo } from '@shared/todos'
import type { ToolDetails } from '@shared/tool-details'
import type { WebConfig } from '../config/schema'
import type { Network } from '../network/fetch'
import type { Access, Clearance, Destination, Effect } from '../policy/request'
import type { McpName } from '../policy/rule-names'
import type { Sandbox } from '../sandbox/sandbox'
import type { SessionJobs } from '../shell/background-jobs'
import type { Typist } from '../shell/typist'
import type { FileState, FileWrite } from '../workspace/file-state'
import type { Offload } from './offload/offload'

export interface ToolContext {
  /** The workspace's real, absolute path. */
  workspace: string
  /** Loom's home. */
  home: string
  /** Whether a search or listing of `root` must leave this path out. */
  isOffLimits(path: string, root: string): boolean
  /** A folder in Loom's home for this session's long outputs. Tools may read it freely. Made on first use. */
  outputFolder: string
  /** The active process's package. Tools may read it freely. */
  packageFolder?: string
  /** Environment variables that hold model keys, and that commands must not see. */
  secretVariables: readonly string[]
  signal: AbortSignal
  /** A result's text is cut past this. It is less for a model with a small context, so page to fit it. */
  maxResultChars: number
  /** The hash of a file as the model last knew it, by real path. */
  seenHash(path: string): Promise<string | undefined>
  /** What files will hold once the edits before this one are applied, by real path. Only for asking ahead. */
  expected?: ReadonlyMap<string, FileState>
  /** The session's branch, or a slice of it, with nothing folded or summarised. */
  conversation(from?: number, to?: number): Promise<readonly Message[]>
  /** Other transcripts that it may recall, such as those of a subtask's dependencies. */
  related: readonly { name: string; read(): Promise<readonly Message[]> }[]
  /** Live output: finished lines, and the line still being written. */
  output(delta: string, partial: string): void
  /** Resolves to undefined where there is nobody to ask. */
  askUser(question: string, options: string[]): Promise<string | undefined>
  /** How the user reaches a command that the call runs. Absent where nobody can. */
  typist?: Typist
  todos: { read(): Promise<Todo[]>; write(items: Todo[]): Promise<void> }
  jobs: SessionJobs
  helpers: Helpers
  sandbox: Sandbox
  /** Runs a parser or other heavy work off the main thread. It ends with the call. */
  offload: Offload
  network: Network
  web: WebConfig
  /** Whether a running call may go on to this server. It may ask the user. Resolves to the reason where it may not. */
  reach(destination: Destination): Promise<string | undefined>
}

/** Both resolve once the work has ended, and stop it with the call. */
export interface Helpers {
  spawn(prompt: string, readOnly: boolean): Promise<HelperReport>
  delegate(goal: string): Promise<HelperReport & { unverified: number }>
}

export type HelperReport = Required<Pick<ToolOutput, 'text' | 'outcome'>>

export interface ToolOutput {
  /** For the model. */
  text: string
  /** One line in the past tense: "Edited src/app.ts". */
  summary: string
  details?: ToolDetails
  images?: Image[]
  /** The default is `ok`. */
  outcome?: 'ok' | 'error' | 'interrupted'
  rejected_hunks?: number
  /** Files whose content the model now knows. */
  seen?: { path: string; hash: string }[]
  /** Set where the call left something running. Resolves once that has fully ended, and never rejects. */
  lingers?: Promise<void>
}

/** A call that has been worked out, but has had no effect yet. */
export interface Action {
  preview?: Preview
  /** A tool never writes to the workspace itself: the changelog records and applies these, in order. */
  writes?: FileWrite[]
  /** The same action with the user's own content or command. */
  amend?(edited: string): Promise<Action>
  /** The same action with this text, less these of its hunks. Undefined where that leaves no change. */
  divide?(text: string, rejected: Hunk[]): Promise<Action | undefined>
  /** Runs after approval, and after the writes. */
  run(clearance: Clearance): Promise<ToolOutput>
}

export interface Tool<Args = unknown> {
  name: string
  description: string
  parameters: z.ZodType<Args>
  /** What the model is sent, where `parameters` was made from a JSON Schema. */
  schema?: z.core.JSONSchema.JSONSchema
  /** Calls whose only effect is `reads` run side by side. All others keep their order. */
  effects: readonly Effect[]
  /**
   * Whose code it runs, outside the sandbox, such as `the package "a"`. Its effects are then only a claim, so each call
   * is watched, and keeps its order.
   */
  foreign?: string
  /** Set for a tool of an MCP server, which checks its arguments itself. */
  mcp?: McpName
  /** Its calls run side by side whatever they lead to, since each effect is a call of its own. */
  concurrent?: boolean
  /** It changes the one text file that it opens, and looks at no other. Its neighbouring calls ask together. */
  editsText?: boolean
  /** Its definition goes with every request, and need not be loaded. Any other tool loads on demand. */
  everyday?: boolean
  /** Why it may not be used here. It is never offered, and a call to it gets this answer. */
  barred?: string
  /** One line in the imperative: "Edit src/app.ts". */
  title(args: Args): string
  access?(args: Args): Access
  /** Has no effects. A failure that the model can act on is thrown as a `tool_failed` LoomError. */
  prepare(args: Args, context: ToolContext): Promise<Action>
}

export function defineTool<Args>(tool: Tool<Args>): Tool<Args> {
  return tool
}

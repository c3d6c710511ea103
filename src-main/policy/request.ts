import type { Part } from './commands/part'
import type { McpCall } from './rule-names'

export type Effect = 'reads' | 'writes' | 'runs' | 'network'

/** A server that a call wants to reach. */
export interface Destination {
  /** As in a URL: lower case, with brackets around an IPv6 address. */
  host: string
  port: number
  /** Where the whole address is known. */
  url?: string
  /** The private, loopback or link-local address that the host stands for, if it does. */
  privateAddress?: string
}

/** What a call would touch, as the model gave it. */
export interface Access {
  /** Where these arguments need less than the tool can do. */
  effects?: readonly Effect[]
  paths?: string[]
  /** False where the call acts on a link itself, not on what it leads to. */
  followLinks?: boolean
  command?: string
  /** The command asks to run outside the sandbox. */
  unsandboxed?: boolean
  destination?: Destination
  mcp?: McpCall
}

/** A call, as policy sees it. */
export interface Request {
  tool: string
  effects: readonly Effect[]
  /** Whose code the tool runs, outside the sandbox. `effects` are then only its author's claim. */
  foreign?: string
  /** Real, absolute paths. */
  paths: readonly string[]
  /** The absolute paths as the model named them. A rule against a link's name holds wherever it leads. */
  spellings?: readonly string[]
  /** The files in a folder that the call moves or deletes, where they are guarded or closed by a rule. */
  holds?: readonly string[]
  command?: string
  /** The command, taken apart. */
  parts?: readonly Part[]
  unsandboxed?: boolean
  destination?: Destination
  mcp?: McpCall
}

/** How far an allowed command may reach. */
export interface Clearance {
  /** False where there is no sandbox, or the user let the command leave it. */
  sandboxed: boolean
  /** Real paths that the sandbox would keep from it, and that the user approved. */
  unlocked: readonly string[]
  /** As in the policy. */
  skillFolders?: readonly string[]
  /** Nobody has permitted a push, and a program that it runs might try one. */
  stopsPush?: boolean
}

import { z } from 'zod'

export const PermissionMode = z.enum(['read-only', 'ask', 'auto-edit', 'auto'])
export type PermissionMode = z.infer<typeof PermissionMode>

/** A tool's name, alone or with a pattern for its path, command or host: `edit_file(src/**)`. An MCP tool's may hold `*`. */
export const Rule = z
  .string()
  .regex(
    /^([\w-]+|mcp__[^()\n]*[^()\s])(\(.+\))?$/s,
    'A rule is a tool name, alone or with a pattern, such as edit_file(src/**)',
  )

/** What a task may do unasked, as `auto` mode would. Guards and rules hold all the same. */
export const Grants = z.strictObject({
  edits: z.boolean().default(false),
  commands: z.boolean().default(false),
  web: z.boolean().default(false),
})
export type Grants = z.infer<typeof Grants>

export const NO_GRANTS: Grants = { edits: false, commands: false, web: false }

/** Whether the mode lets this kind of work run unasked, with no grant. */
export function modeAllows(mode: PermissionMode, kind: keyof Grants): boolean {
  return mode === 'auto' || (mode === 'auto-edit' && kind === 'edits')
}

export const Verdict = z.enum(['allow', 'ask', 'deny'])
export type Verdict = z.infer<typeof Verdict>

export const RuleLevel = z.enum(['session', 'workspace', 'user'])
export type RuleLevel = z.infer<typeof RuleLevel>

export const RuleEntry = z.object({
  id: z.string(),
  verdict: Verdict,
  rule: z.string(),
  level: RuleLevel,
  /** The user's config, a trusted workspace's, Loom's database, or the command line. */
  source: z.enum(['config', 'workspace_config', 'saved', 'flag']),
  /** Loom does not write to a workspace's config, and a flag lasts for its run. */
  removable: z.boolean(),
})
export type RuleEntry = z.infer<typeof RuleEntry>

/** A workspace's saved allow rule for a command or a file. */
export const Grant = z.object({
  id: z.number(),
  workspace: z.string(),
  kind: z.enum(['command', 'file']),
  target: z.string(),
})
export type Grant = z.infer<typeof Grant>

export const SandboxStatus = z.object({
  state: z.enum(['on', 'off', 'unavailable']),
  /** Commands are refused while it is not on. */
  required: z.boolean(),
  /** What it does, or else why it is not on and the way to get it. */
  detail: z.string(),
})
export type SandboxStatus = z.infer<typeof SandboxStatus>

export const Trust = z.object({
  workspace: z.string(),
  /** `empty`: the folder brings nothing that needs trust. `changed`: it was trusted as it was before. */
  state: z.enum(['empty', 'untrusted', 'changed', 'trusted']),
  /** It is trusted but for its MCP servers, as it was accepted before Loom ran any. */
  servers_wait: z.boolean(),
  /** Of all the files below. Accepting names it, so that what was seen is what is trusted. */
  digest: z.string(),
  /** What they would do, a sentence each. `risky` ones run code, widen permissions or send data elsewhere. */
  effects: z.array(z.object({ text: z.string(), risky: z.boolean() })),
  /** `text` is null for a file that is not text, or too long to show. */
  files: z.array(z.object({ path: z.string(), text: z.string().nullable(), changed: z.boolean() })),
  /** Why they cannot be trusted as they are. */
  problem: z.string().nullable(),
})
export type Trust = z.infer<typeof Trust>

export function awaitsTrust({ state, servers_wait }: Trust): boolean {
  return state === 'untrusted' || state === 'changed' || servers_wait
}

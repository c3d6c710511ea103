import { z } from 'zod'

export const PermissionMode = z.enum(['read-only', 'ask', 'auto-edit', 'auto'])
export type PermissionMode = z.infer<typeof PermissionMode>

/** A tool's name, alone or with a pattern for its path or command: `edit_file(src/**)`. */
export const Rule = z
  .string()
  .regex(/^[\w-]+(\(.+\))?$/s, 'A rule is a tool name, alone or with a pattern, such as edit_file(src/**)')

/** What the user chose to allow always in one workspace: one exact command, or changes to one file. */
export const Grant = z.object({
  id: z.number(),
  workspace: z.string(),
  kind: z.enum(['command', 'file']),
  target: z.string(),
})
export type Grant = z.infer<typeof Grant>

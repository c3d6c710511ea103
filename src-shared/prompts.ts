import { z } from 'zod'
import { RuleLevel } from './permissions'

/** What an approval shows. It is exactly what will happen. */
export const Preview = z.discriminatedUnion('type', [
  /** Both texts have `\n` endings. `before` is null for a new file. */
  z.object({ type: z.literal('edit'), path: z.string(), before: z.string().nullable(), after: z.string() }),
  /** With `background`, it keeps running after the call. */
  z.object({
    type: z.literal('command'),
    command: z.string(),
    cwd: z.string(),
    background: z.boolean().optional(),
    /** `outside`: there is a sandbox, and this command leaves it. */
    sandbox: z.enum(['inside', 'outside', 'none']).optional(),
  }),
  /** Lines such as "Delete src/old.ts", for calls that have no diff. */
  z.object({ type: z.literal('list'), lines: z.array(z.string()) }),
])
export type Preview = z.infer<typeof Preview>

export const Approval = z.object({
  type: z.literal('approval'),
  id: z.string(),
  call_id: z.string(),
  tool: z.string(),
  title: z.string(),
  /** Why Loom asks. */
  reason: z.string(),
  preview: Preview,
  /** Whether the answer may carry `edited` content or an `edited` command. */
  editable: z.boolean(),
  /** `rules` in one line. Null where "always" is not offered. */
  always: z.string().nullable(),
  /** The allow rules that "always" stores. */
  rules: z.array(z.string()),
})
export type Approval = z.infer<typeof Approval>

export const ApprovalAnswer = z.object({
  approved: z.boolean(),
  always: z.boolean().optional(),
  /** Where "always" holds. The default is `workspace`. */
  level: RuleLevel.optional(),
  /** The model hears it. */
  reason: z.string().max(10_000).optional(),
  /** The file's whole new text, or the command to run instead. */
  edited: z.string().optional(),
})
export type ApprovalAnswer = z.infer<typeof ApprovalAnswer>

export const Question = z.object({
  type: z.literal('question'),
  id: z.string(),
  call_id: z.string(),
  question: z.string(),
  options: z.array(z.string()),
})
export type Question = z.infer<typeof Question>

/** Something that waits for the user. */
export const Prompt = z.discriminatedUnion('type', [Approval, Question])
export type Prompt = z.infer<typeof Prompt>

import { z } from 'zod'
import { TextDiff } from './changes'
import { Hunk } from './hunks'
import { Grants, RuleLevel } from './permissions'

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
  /** A task is about to start, and may do this alone unless the answer carries other `grants`. */
  z.object({ type: z.literal('task'), goal: z.string(), grants: Grants }),
])
export type Preview = z.infer<typeof Preview>

/** Set where a prompt comes from a task or a child session. It is shown, and can be answered, in each session above. */
const Source = z.object({
  session_id: z.string(),
  /** Such as "Subtask tests". */
  label: z.string(),
  /** The id of the subtask that it is from or about, also where a sub-agent of that asks. */
  subtask: z.string().optional(),
})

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
  /** Whether the answer may carry `rejected` hunks. */
  divisible: z.boolean().optional(),
  /** The lines that an edit changes. */
  count: TextDiff.pick({ added: true, removed: true, approximate: true }).optional(),
  /** `rules` in one line. Null where "always" is not offered. */
  always: z.string().nullable(),
  /** The allow rules that "always" stores. */
  rules: z.array(z.string()),
  source: Source.optional(),
  /** What the two answers mean, where this is a task's decision and not a call. */
  choices: z.object({ approve: z.string(), deny: z.string() }).optional(),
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
  /** Hunks from the preview's `before` to its `after`, or to `edited`, that are not to be applied. */
  rejected: z.array(Hunk).max(100_000).optional(),
  /** For a task that is about to start. */
  grants: Grants.optional(),
})
export type ApprovalAnswer = z.infer<typeof ApprovalAnswer>

export const Question = z.object({
  type: z.literal('question'),
  id: z.string(),
  call_id: z.string(),
  question: z.string(),
  options: z.array(z.string()),
  source: Source.optional(),
  /** Set where a running command asks. `input.send` answers it. `hidden`: what is typed must not show. */
  command: z.object({ text: z.string(), output: z.string(), hidden: z.boolean() }).optional(),
})
export type Question = z.infer<typeof Question>

/** The `tool` of the approvals that a task itself asks for. */
export const TASK_APPROVALS = {
  start: 'delegate_task',
  plan: 'submit_plan',
  result: 'submit_verdict',
  replace: 'replace_deliverables',
}

/** Something that waits for the user. */
export const Prompt = z.discriminatedUnion('type', [Approval, Question])
export type Prompt = z.infer<typeof Prompt>

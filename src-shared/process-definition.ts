import { z } from 'zod'
import { Tier } from './plan'

export const ProcessName = z
  .string()
  .max(100, 'Expected 100 characters at most')
  .regex(/^[a-z0-9][a-z0-9-]*$/, 'Expected small letters, digits and hyphens, such as vendor-review')

/** What makes a folder a package. Of the two, the first counts. */
export const DEFINITION_FILES = ['process.yaml', 'process.yml'] as const

/** Tells a path from a name. */
export function isProcessPath(ref: string): boolean {
  return /[\\/]|^[.~]|\.ya?ml$/i.test(ref)
}

const text = (description: string): z.ZodDefault<z.ZodString> => z.string().default('').describe(description)
const texts = (description: string): z.ZodDefault<z.ZodArray<z.ZodString>> =>
  z.array(z.string()).default([]).describe(description)
const flag = (description: string): z.ZodDefault<z.ZodBoolean> =>
  z.boolean().default(false).describe(description)

export const Phase = z.object({
  id: z.string().max(80, 'Expected 80 characters at most').describe('The id of its subtask.'),
  description: text('What to do.'),
  depends_on: texts('The phases that must pass first.'),
  model_tier: Tier.default(2).describe('1 small, 2 medium, 3 large.'),
  verification_tier: Tier.default(1).describe('1 checks without a model, 2 a verifier, 3 a vote.'),
  is_critical_path: flag('If it fails after its retries, nothing new starts and the task fails.'),
  is_synthesis: flag('It waits for the other phases to end, and is given their results.'),
  acceptance_criteria: text('What must hold when it ends.'),
  deliverables: texts('Each is an exact file name, then an optional note after a dash.'),
})
export type Phase = z.infer<typeof Phase>

export const ProcessRule = z.object({
  name: text('What reports call it. The default is rule-1, rule-2 and so on.'),
  description: text('What it asks for, in words.'),
  type: z
    .enum(['llm', 'regex'])
    .default('llm')
    .describe('llm: check is put to the verifier. regex: a match of check is a failure.'),
  check: text('A regular expression, or a question for the verifier, which is otherwise the description.'),
  target: z.enum(['output', 'deliverables']).default('output').describe("The phase's answer, or its files."),
  severity: z
    .enum(['warning', 'error'])
    .default('warning')
    .describe('An error fails the phase. A warning is reported.'),
})
export type ProcessRule = z.infer<typeof ProcessRule>

export const ProcessTest = z.object({
  id: text('What results call it. The default is test-1, test-2 and so on.'),
  mode: z
    .enum(['deterministic', 'live'])
    .default('deterministic')
    .describe("deterministic checks the process's own wiring, with no model. live is a real run."),
  goal: text('The goal of the run.'),
  timeout_seconds: z.number().positive().default(900).describe('The test fails once it has taken this long.'),
  requires_network: flag('The run needs the web.'),
  requires_tools: texts('The tools that the run needs.'),
  acceptance: z
    .object({
      phases: z.object({ must_include: texts('Phases that the plan must have.') }).prefault({}),
      deliverables: z.object({ must_exist: texts('Files that the run must leave.') }).prefault({}),
      verification: z
        .object({ forbidden_patterns: texts('Regular expressions that no result may match.') })
        .prefault({}),
    })
    .prefault({}),
})
export type ProcessTest = z.infer<typeof ProcessTest>

const PlannerExample = z.object({
  goal: text('A goal like those that the process is for.'),
  subtasks: z
    .array(
      z.object({
        id: text('What others depend on it by.'),
        description: text('What to do.'),
        depends_on: texts('The subtasks that must pass first.'),
        model_tier: Tier.optional(),
      }),
    )
    .default([]),
})

/** A process.yaml with every default filled in. Tasks store it, so a new key needs a default. */
export const ProcessDefinition = z.object({
  name: ProcessName.describe('Small letters, digits and hyphens.'),
  version: text('Any text, such as "1.0".'),
  description: text('One or two sentences for its card.'),
  author: text('Who wrote it.'),
  tags: texts('Words to find it by.'),
  dependencies: texts('Shown in the review only. What gets installed is in package.json.'),
  persona: text('Who the model is to be.'),
  tool_guidance: text('How the model is to use its tools.'),
  tools: z
    .object({
      required: texts('These must exist, or the process cannot be used.'),
      excluded: texts('These are neither offered nor runnable.'),
    })
    .prefault({}),
  phase_mode: z
    .enum(['strict', 'guided', 'suggestive'])
    .default('guided')
    .describe("The phases are the plan, the planner's blueprint, or a hint."),
  phases: z.array(Phase).default([]).describe('The steps of the work.'),
  verification: z.object({ rules: z.array(ProcessRule).default([]) }).prefault({}),
  memory: z
    .object({
      extract_types: z
        .array(z.object({ type: z.string(), description: text('What counts as one.') }))
        .default([])
        .describe("More kinds of entry for the task's archive."),
      extraction_guidance: text('For the model that writes the archive.'),
    })
    .prefault({}),
  workspace_analysis: z
    .object({
      scan_for: texts(
        'Each is a glob, then an optional note after a dash. The planner is told what matches.',
      ),
      guidance: text('What the planner is to make of those files.'),
    })
    .prefault({}),
  planner_examples: z.array(PlannerExample).default([]).describe('Good plans, for the planner to see.'),
  replanning: z
    .object({
      triggers: texts('What calls for a new plan. They are put to the replanner with what failed.'),
      guidance: text('How to replan.'),
    })
    .prefault({}),
  tests: z.array(ProcessTest).default([]).describe('For "loom process test".'),
})
export type ProcessDefinition = z.infer<typeof ProcessDefinition>

export interface Noted {
  path: string
  note: string
}

const DASH = /—|\s(?:–|--?)\s/
/** "Q1 - report.md" is one name. Its dash comes before any ending, and is not the " — " that always starts a note. */
const DASHED_NAME = /^(?:(?!\s—|[—/]\s)[^.*])*\.[a-z]\w{0,4}(?=$|\s*—|\s+(?:–|--?)\s)/i

/** A deliverable or a glob, and the note after its dash. A plain hyphen counts only with a space on each side. */
export function splitNote(entry: string): Noted {
  const name = DASHED_NAME.exec(entry)?.[0] ?? ''
  const dash = DASH.exec(entry.slice(name.length))
  if (!dash) return { path: entry.trim(), note: '' }
  const at = name.length + dash.index
  return { path: entry.slice(0, at).trim(), note: entry.slice(at + dash[0].length).trim() }
}

export function deliverablesOf({ phases }: Pick<ProcessDefinition, 'phases'>): (Noted & { phase: string })[] {
  return phases.flatMap(({ id, deliverables }) =>
    deliverables.map((entry) => ({ ...splitNote(entry), phase: id })),
  )
}

export function deliverablePaths(process: Pick<ProcessDefinition, 'phases'> | undefined): string[] {
  return process ? deliverablesOf(process).map(({ path }) => path) : []
}

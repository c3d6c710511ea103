import { z } from 'zod'

/** Lenient, since a plan that was sent back is shown too. */
const Proposal = z.object({
  id: z.string().catch(''),
  description: z.string().catch(''),
  depends_on: z.array(z.string()).catch([]),
  acceptance_criteria: z.union([z.string().transform((one) => [one]), z.array(z.string())]).catch([]),
  expected_files: z.array(z.string()).catch([]),
})
export type Proposal = z.infer<typeof Proposal>

const Plan = z.object({ subtasks: z.array(Proposal) })
const Verdict = z.object({ feedback: z.string().catch('') })

export function planIn(json: string): Proposal[] {
  return read(Plan, json)?.subtasks ?? []
}

export function feedbackIn(json: string): string | undefined {
  return read(Verdict, json)?.feedback.trim()
}

/** Of broken arguments there is nothing to show, and the call's result says what was wrong with them. */
function read<Value>(schema: z.ZodType<Value>, json: string): Value | undefined {
  try {
    return schema.parse(JSON.parse(json))
  } catch {
    return undefined
  }
}

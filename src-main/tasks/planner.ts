import { z } from 'zod'
import { PlannedSubtask, Tier } from '@shared/plan'
import { counted } from '@shared/words'
import { LoomError } from '../errors'
import { parseInput } from '../parse-input'
import { modelForRole } from '../models/routing'
import { defineTool } from '../tools/tool'
import type { TaskHost } from './host'
import { fallbackPlan, judgePlan, NO_PLAN, type Standing } from './process/conform'
import { isStrict, type Phased } from './process/phases'
import role from './prompts/planner.md?raw'
import type { TaskRecord } from './record'

const MAX_REJECTIONS = 5
/** A strict process has a plan of its own to fall back on. */
const MAX_STRICT_SUBMISSIONS = 2

const Submitted = z.object({
  id: z.string().describe('Short, such as "parser"'),
  description: z.string(),
  depends_on: z.array(z.string()).optional(),
  // Many models give a list, whatever they are told.
  acceptance_criteria: z.union([z.string(), z.array(z.string())]),
  expected_files: z.array(z.string()).optional().describe('Files that must exist afterwards'),
  verification_tier: Tier.optional(),
  model_tier: Tier.optional().describe(
    'Leave it out, unless the goal asks for a smaller (1) or larger (3) model',
  ),
})

export class PlannerFailure extends LoomError {}

/** Gives a valid plan, or throws. It may depend on the subtasks that are kept. */
export async function makePlan(
  host: TaskHost,
  record: TaskRecord,
  message: string,
  standing: Standing = NO_PLAN,
): Promise<Phased[]> {
  const strict = isStrict(host.process) ? host.process : undefined
  let plan: Phased[] | undefined
  let submissions = 0
  let problems: string[] = []
  let rejections = 0

  const submitPlan = defineTool({
    name: 'submit_plan',
    description: 'Hand in the plan.',
    parameters: z.object({ subtasks: z.array(Submitted) }),
    effects: [],
    everyday: true,
    title: () => 'Submit the plan',
    async prepare({ subtasks }) {
      const { plan: proposed, problems: found } = judgePlan(host.process, subtasks.map(toPlanned), standing)
      problems = found
      if (problems.length > 0) {
        rejections++
        const reasons = problems.map((problem) => `- ${problem}`).join('\n')
        throw new LoomError(
          'tool_failed',
          `The plan is not accepted:\n${reasons}\nCorrect it, and submit all of it again.`,
        )
      }
      return {
        async run() {
          plan = proposed
          return {
            text: 'The plan is accepted.',
            summary: `Submitted a plan of ${counted(proposed.length, 'subtask')}`,
          }
        },
      }
    },
  })

  const { models, tasks } = host.config
  const session = await host.open({ kind: 'planner', model: modelForRole(models, 'planner', host.model) })
  const { status, error } = await host.run(session, {
    message,
    role,
    tools: [submitPlan],
    readOnly: true,
    maxSteps: Math.max(tasks.subtask_steps, 2 * MAX_REJECTIONS),
    onCall(tool) {
      if (tool === submitPlan.name) submissions++
    },
    isDone: () =>
      plan !== undefined || (strict ? submissions >= MAX_STRICT_SUBMISSIONS : rejections >= MAX_REJECTIONS),
    reminder: 'Hand in the plan with submit_plan. Words alone are not a plan.',
  })
  if (plan) return plan
  if (status === 'interrupted') throw new PlannerFailure('task_failed', 'The user stopped the planner.')
  if (error?.kind === 'model' || error?.kind === 'config')
    throw new PlannerFailure(error.code, `The planner failed. ${error.message}`)
  if (strict) {
    const fault = submissions > 0 ? 'gave no plan that keeps to the process' : 'handed in no plan'
    await record.log(
      'warning',
      `The planner ${fault}, so the declared phases are the plan. ${problems.join(' ')}`.trim(),
    )
    return fallbackPlan(strict, standing)
  }
  const why = problems.join(' ') || (error?.message ?? 'It never called submit_plan. Try a larger model.')
  throw new PlannerFailure('task_failed', `The planner gave no usable plan. ${why}`)
}

function toPlanned({ acceptance_criteria: criteria, ...rest }: z.infer<typeof Submitted>): PlannedSubtask {
  const acceptance_criteria = Array.isArray(criteria)
    ? criteria.map((each) => `- ${each}`).join('\n')
    : criteria
  return parseInput(PlannedSubtask, { ...rest, acceptance_criteria })
}

import { z } from 'zod'
import { hasRole, modelForRole } from '../../models/routing'
import { defineTool } from '../../tools/tool'
import { cutLine, flatten } from '../../workspace/lines'
import type { TaskHost } from '../host'
import { type Findings, skipped, together } from './conclude'
import role from './verifier.md?raw'

const MAX_STEPS = 15
const FEEDBACK_CHARS = 3000

const Verdict = z.object({
  passed: z.boolean().describe('Whether every criterion is met'),
  confidence: z.number().min(0).max(1).describe('How sure you are of that, from 0 to 1'),
  feedback: z.string().optional().describe('What is wrong or in doubt'),
})

/** Each has a context of its own, and hears nothing of the others. */
export async function askVerifiers(
  host: TaskHost,
  subtask: string,
  count: number,
  brief: () => Promise<string>,
): Promise<Findings> {
  const { models } = host.config
  const model = modelForRole(models, 'verifier', host.model)
  const settings = models[model]
  if (settings && !hasRole(settings, 'verifier'))
    return skipped('No model has the role "verifier". Add it to a model\'s roles in the config.')

  const message = await brief()
  // None may be left running when the task stops.
  const results = await Promise.allSettled(
    Array.from({ length: count }, () => askVerifier(host, subtask, model, message)),
  )
  const { checks, skips } = together(
    ...results.map((result) => {
      if (result.status === 'rejected') throw result.reason
      return result.value
    }),
  )
  return { checks, skips: [...new Set(skips)] }
}

async function askVerifier(
  host: TaskHost,
  subtask: string,
  model: string,
  message: string,
): Promise<Findings> {
  let verdict: z.infer<typeof Verdict> | undefined
  const submitVerdict = defineTool({
    name: 'submit_verdict',
    description: 'Hand in your verdict.',
    parameters: Verdict,
    effects: [],
    everyday: true,
    title: () => 'Submit the verdict',
    prepare: async (given) => ({
      async run() {
        // Of several in one reply, one against counts.
        if (verdict?.passed !== false) verdict = given
        return { text: 'The verdict is recorded.', summary: inWords(given) }
      },
    }),
  })

  const session_id = await host.open({ kind: 'verifier', model, subtask })
  const { status, error } = await host.run(session_id, {
    message,
    role,
    tools: [submitVerdict],
    readOnly: true,
    alone: true,
    maxSteps: MAX_STEPS,
    isDone: () => verdict !== undefined,
    reminder: 'Hand in your verdict with submit_verdict. Words alone are not a verdict.',
  })
  if (!verdict) {
    const why = status === 'interrupted' ? 'took too long, or was stopped.' : 'gave no usable verdict.'
    return skipped(`A verifier (${model}) ${error ? `failed. ${flatten(error.message)}` : why}`)
  }
  const { passed, confidence, feedback = '' } = verdict
  const detail = `${inWords(verdict)}. ${cutLine(feedback.trim(), FEEDBACK_CHARS)}`.trim()
  return { checks: [{ kind: 'verifier', passed, confidence, detail, session_id }], skips: [] }
}

function inWords({ passed, confidence }: z.infer<typeof Verdict>): string {
  return `Found the criteria ${passed ? 'met' : 'not met'}, with confidence ${Number(confidence.toFixed(2))}`
}

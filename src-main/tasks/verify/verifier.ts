import { hasRole, modelForRole } from '../../models/routing'
import { defineTool } from '../../tools/tool'
import { flatten } from '../../workspace/lines'
import type { TaskHost } from '../host'
import { type Findings, NOTHING, skipped, together } from './conclude'
import { blamesWarnings, findingsOf, inWords, PlainVerdict, type Question, Verdict } from './verdict'
import role from './verifier.md?raw'

const MAX_STEPS = 15
const ASK_AGAIN =
  'The rules that you name are warnings, which do not fail the work. Submit again with the same broken_rules: with passed true if every criterion is met, and else with the unmet criterion in feedback.'

/** Each has a context of its own, and hears nothing of the others. */
export async function askVerifiers(
  host: TaskHost,
  subtask: string,
  count: number,
  question: Question,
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
    Array.from({ length: count }, () => askVerifier(host, subtask, model, question, message)),
  )
  const {
    checks,
    skips,
    warnings = [],
  } = together(
    ...results.map((result) => {
      if (result.status === 'rejected') throw result.reason
      return result.value
    }),
  )
  const oneForEachRule = new Map(warnings.map((breach) => [breach.rule, breach]))
  return { checks, skips: [...new Set(skips)], warnings: [...oneForEachRule.values()] }
}

async function askVerifier(
  host: TaskHost,
  subtask: string,
  model: string,
  question: Question,
  message: string,
): Promise<Findings> {
  let verdict: Verdict | undefined
  let unclear: Verdict | undefined
  const submitVerdict = defineTool({
    name: 'submit_verdict',
    description: 'Hand in your verdict.',
    parameters: question.rules.length > 0 ? Verdict : PlainVerdict,
    effects: [],
    everyday: true,
    title: () => 'Submit the verdict',
    prepare: async (given) => ({
      async run() {
        if (!unclear && question.criteria && blamesWarnings(given, question)) {
          unclear = given
          return { text: ASK_AGAIN, summary: 'Named only warnings, and was asked again' }
        }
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
  const noted = { ...NOTHING, warnings: unclear && findingsOf(unclear, question, session_id).warnings }
  if (verdict) return together(noted, findingsOf(verdict, question, session_id))
  const why = status === 'interrupted' ? 'took too long, or was stopped.' : 'gave no usable verdict.'
  return together(
    noted,
    skipped(`A verifier (${model}) ${error ? `failed. ${flatten(error.message)}` : why}`),
  )
}

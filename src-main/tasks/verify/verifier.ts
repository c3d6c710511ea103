import { hasRole, modelForRole } from '../../models/routing'
import { defineTool } from '../../tools/tool'
import { flatten } from '../../workspace/lines'
import type { TaskHost } from '../host'
import { type Findings, skipped, together } from './conclude'
import { isError } from './rules'
import {
  findingsOf,
  inWords,
  mayRestOnWarnings,
  PlainVerdict,
  type Question,
  Verdict,
  warningsOf,
} from './verdict'
import role from './verifier.md?raw'

const MAX_STEPS = 15

type Brief = (question: Question) => Promise<string>

/** Each has a context of its own, and hears nothing of the others. */
export async function askVerifiers(
  host: TaskHost,
  subtask: string,
  count: number,
  question: Question,
  brief: Brief,
): Promise<Findings> {
  const { models } = host.config
  const model = modelForRole(models, 'verifier', host.model)
  const settings = models[model]
  if (settings && !hasRole(settings, 'verifier'))
    return skipped('No model has the role "verifier". Add it to a model\'s roles in the config.')

  const message = await brief(question)

  /** Where a warning may be all that a verdict is against, a verifier that hears of no warning decides. */
  async function vote(): Promise<Findings> {
    const { verdict, ...first } = await askVerifier(host, subtask, model, question, message)
    if (!verdict || !mayRestOnWarnings(verdict, question)) return first
    const binding = { ...question, rules: question.rules.filter(isError) }
    const { checks } = await askVerifier(host, subtask, model, binding, await brief(binding))
    if (checks.length === 0) return first
    const isCleared = checks.every(({ passed }) => passed)
    return { checks, skips: [], warnings: isCleared ? warningsOf(verdict, question) : first.warnings }
  }

  // None may be left running when the task stops.
  const results = await Promise.allSettled(Array.from({ length: count }, vote))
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
): Promise<Findings & { verdict?: Verdict }> {
  let verdict: Verdict | undefined
  const submitVerdict = defineTool({
    name: 'submit_verdict',
    description: 'Hand in your verdict.',
    parameters: question.rules.length > 0 ? Verdict : PlainVerdict,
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
  if (verdict) return { ...findingsOf(verdict, question, session_id), verdict }
  const why = status === 'interrupted' ? 'took too long, or was stopped.' : 'gave no usable verdict.'
  return skipped(`A verifier (${model}) ${error ? `failed. ${flatten(error.message)}` : why}`)
}

import { deliverablePaths } from '@shared/process-definition'
import type { Attempt, Subtask } from '@shared/tasks'
import type { Verification } from '@shared/verification'
import type { TaskHost } from '../host'
import { verifierBrief } from './brief'
import { checkCommand } from './command'
import { conclude, type Findings, NOTHING, skipped, together } from './conclude'
import { beforeLast } from './earlier'
import { checkFiles } from './files'
import { checkPatterns, deliveredBy, rulesFor } from './rules'
import { checkSyntax } from './syntax'
import { isBinding, namesOf, type Question } from './verdict'
import { askVerifiers } from './verifier'

/** The cheap checks come first, and a failure spares the dearer ones. */
export async function verify(
  host: TaskHost,
  plan: readonly Subtask[],
  subtask: Subtask,
  attempt: Attempt,
): Promise<Verification> {
  const { id, expected_files, verification_tier: tier } = subtask
  const { tasks } = host.config
  const changed = await host.changedFiles(id)
  const before = beforeLast(plan, subtask)

  const files = await checkFiles(host.workspace, expected_files, deliverablePaths(host.process))
  const syntax = await checkSyntax(host, subtask, attempt, changed, before)
  const delivered = deliveredBy(host, subtask, changed)
  let found = together(files, syntax, await checkPatterns(host, attempt, delivered))
  if (holds(found)) found = together(found, await checkCommand(host, subtask, changed.length > 0, before))
  // A verifier would see these for itself.
  if (tier === 1) {
    if (!found.checks.some(({ kind }) => kind === 'command'))
      found = together(found, skipped(...syntax.doubts))
    if (changed.length === 0 && attempt.denied.length > 0) {
      const calls = attempt.denied.join('; ')
      found = together(found, skipped(`Nothing was changed, and these calls were denied: ${calls}.`))
    }
  }

  const question = { criteria: tier > 1, rules: rulesFor(host, delivered, 'llm') }
  const isAsked = question.criteria || question.rules.length > 0
  if (!isAsked || !holds(found)) return conclude(tier, found, NOTHING, tasks)

  const brief = (asked: Question): Promise<string> =>
    verifierBrief(host, subtask, attempt, changed, found.checks, asked)
  let verdicts = await askVerifiers(host, id, tier === 3 ? tasks.voters : 1, question, brief)
  if (question.rules.length > 0 && verdicts.skips.length > 0 && verdicts.checks.length === 0)
    verdicts = together(verdicts, skipped(`These rules were not checked: ${namesOf(question.rules)}.`))
  // A verifier that can only warn does not raise the tier.
  return isBinding(question)
    ? conclude(Math.max(tier, 2), found, verdicts, tasks)
    : conclude(tier, together(found, verdicts), NOTHING, tasks)
}

function holds({ checks }: Findings): boolean {
  return checks.every(({ passed }) => passed)
}

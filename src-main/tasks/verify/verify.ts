import type { Attempt, Subtask } from '@shared/tasks'
import type { Verification } from '@shared/verification'
import type { TaskHost } from '../host'
import { verifierBrief } from './brief'
import { checkCommand } from './command'
import { conclude, type Findings, NOTHING, skipped, together } from './conclude'
import { beforeLast } from './earlier'
import { checkFiles } from './files'
import { checkSyntax } from './syntax'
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

  const files = await checkFiles(host.workspace, expected_files)
  const syntax = await checkSyntax(host, subtask, attempt, changed, before)
  let found = together(files, syntax)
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

  const brief = (): Promise<string> => verifierBrief(host, subtask, attempt, changed, found.checks)
  const verdicts =
    tier > 1 && holds(found) ? await askVerifiers(host, id, tier === 3 ? tasks.voters : 1, brief) : NOTHING
  return conclude(tier, found, verdicts, tasks)
}

function holds({ checks }: Findings): boolean {
  return checks.every(({ passed }) => passed)
}

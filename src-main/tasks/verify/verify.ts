import type { Attempt, Subtask } from '@shared/tasks'
import type { Verification } from '@shared/verification'
import type { TaskHost } from '../host'
import { verifierBrief } from './brief'
import { checkCommand } from './command'
import { conclude, type Findings, NOTHING, together } from './conclude'
import { checkFiles } from './files'
import { checkSyntax } from './syntax'
import { askVerifiers } from './verifier'

/** The cheap checks come first, and a failure spares the dearer ones. */
export async function verify(host: TaskHost, subtask: Subtask, attempt: Attempt): Promise<Verification> {
  const { id, expected_files, verification_tier: tier } = subtask
  const { tasks } = host.config
  const changed = await host.changedFiles(id)

  let found = together(
    await checkFiles(host.workspace, expected_files),
    await checkSyntax(host, subtask, attempt, changed),
  )
  if (holds(found) && changed.length > 0) found = together(found, await checkCommand(host, id))
  if (tier === 1 && found.checks.length === 0 && changed.length === 0 && attempt.denied.length > 0) {
    const skip = `Nothing was changed, and these calls were denied: ${attempt.denied.join('; ')}.`
    found = together(found, { checks: [], skips: [skip] })
  }

  const brief = (): Promise<string> => verifierBrief(host, subtask, attempt, changed, found.checks)
  const verdicts =
    tier > 1 && holds(found) ? await askVerifiers(host, id, tier === 3 ? tasks.voters : 1, brief) : NOTHING
  return conclude(tier, found, verdicts, tasks)
}

function holds({ checks }: Findings): boolean {
  return checks.every(({ passed }) => passed)
}

import { dirname } from 'node:path'
import { isInside } from '../workspace/paths'
import { rootAbove } from '../workspace/places'
import type { Touch } from './commands/part'
import { readingOf } from './commands/readers'
import type { Survey } from './commands/survey'
import { Repository } from './git/repository'
import { standingGuards } from './guards'
import { findSensitiveFiles } from './sensitive'

/**
 * For a command that will run in the sandbox. A search such as `grep -r` cannot open the files that the sandbox hides,
 * so meeting them on its way needs no approval.
 */
export async function forgetHiddenFiles(survey: Survey): Promise<void> {
  const { policy, parts } = survey
  const searches = parts.filter(({ spellings }) => readingOf(spellings.at(-1)?.[0] ?? '', []))
  const isMet = (touch: Touch): boolean =>
    touch.indirect === true &&
    touch.use === 'reads' &&
    isInside(policy.workspace, touch.path) &&
    standingGuards(policy, 'shell_execute', touch).length > 0
  if (!searches.some(({ touches }) => touches.some(isMet))) return

  const hidden = await hiddenFiles(survey)
  for (const part of searches)
    part.touches = part.touches.filter((touch) => !isMet(touch) || !hidden.has(touch.path))
}

/** The sensitive files that git does not track. Where it cannot say, they count as tracked. */
async function hiddenFiles(survey: Survey): Promise<Set<string>> {
  const byRoot = new Map<string | undefined, string[]>()
  for (const path of await findSensitiveFiles(survey.policy.workspace)) {
    const root = await rootAbove(dirname(path))
    byRoot.set(root, [...(byRoot.get(root) ?? []), path])
  }
  const hidden: string[] = []
  for (const [root, paths] of byRoot)
    hidden.push(...(root ? ((await new Repository(survey, root).untracked([], paths)) ?? []) : paths))
  return new Set(hidden)
}

import { resolve } from 'node:path'
import type { Conflict, Resolution } from '@shared/changes'
import { LoomError } from '../errors'
import type { StoredChange } from '../store/changes'
import { displayPath } from '../workspace/paths'
import { contentOf, fingerprintOf } from './describe'
import type { Plan } from './plan'

/** The user's choices by path. One that names no selected change is refused, since a slip would undo that file. */
export function choicesFor(
  workspace: string,
  resolutions: Resolution[],
  selected: StoredChange[],
): Map<string, Resolution> {
  const paths = new Set(selected.map(({ path }) => path))
  return new Map(
    resolutions.map((resolution) => {
      const path = displayPath(workspace, resolve(workspace, resolution.path))
      if (paths.has(path) || paths.size === 0) return [path, resolution]
      const wayOut = 'Give the path as the list of changes has it, from the workspace.'
      throw new LoomError('invalid_input', `None of these changes is to ${resolution.path}. ${wayOut}`)
    }),
  )
}

/** The conflicts that the user has not settled, or settled for content that has changed since. */
export async function openConflicts(
  workspace: string,
  plan: Plan,
  choices: Map<string, Resolution>,
): Promise<Conflict[]> {
  const conflicts: Conflict[] = []
  for (const { before, after, ...write } of plan.writes) {
    const reason = plan.conflicts.get(write.path)
    if (reason === undefined) continue
    const path = displayPath(workspace, write.path)
    const fingerprint = await fingerprintOf(before)
    const choice = choices.get(path)
    if (choice && (choice.fingerprint ?? fingerprint) === fingerprint) continue
    conflicts.push({
      path,
      reason,
      fingerprint,
      current: await contentOf(before),
      restored: await contentOf(after),
    })
  }
  return conflicts
}

import { resolve } from 'node:path'
import type { Conflict, Resolution } from '@shared/changes'
import { LoomError } from '../errors'
import type { StoredChange, StoredState } from '../store/changes'
import { withEndingsOf } from '../workspace/endings'
import { statIfPresent } from '../workspace/file-state'
import { Pacer } from '../workspace/pacer'
import { displayPath } from '../workspace/paths'
import { decodeText, encodeText } from '../workspace/text'
import type { Contents } from './contents'
import { contentOf, fingerprintOf } from './describe'
import type { Plan } from './plan'
import { covers } from './select'
import { foldersAbove, modeOf } from './states'

export type Choices = ReadonlyMap<string, Resolution>

/** However a user spells a path, as the changelog has it. */
export function changePath(workspace: string, given: string): string {
  return displayPath(workspace, resolve(workspace, given))
}

/** The same, but a final `/` stays. */
export function pathOrFolder(workspace: string, given: string): string {
  return changePath(workspace, given) + (given.endsWith('/') ? '/' : '')
}

/** The user's choices by path. One that names none of `paths` is refused, since a slip would undo that file. */
export function choicesFor(
  workspace: string,
  resolutions: Resolution[],
  paths: ReadonlySet<string>,
): Choices {
  return new Map(
    resolutions.flatMap((resolution): [string, Resolution][] => {
      const path = pathOrFolder(workspace, resolution.path)
      if ((resolution.choice === 'edit') !== (resolution.text !== undefined)) {
        throw new LoomError(
          'invalid_input',
          `For ${path}, give text with the choice "edit", and only with that.`,
        )
      }
      const named = path.endsWith('/')
        ? [...paths].filter((each) => covers(path, each))
        : [path].filter((each) => paths.has(each))
      if (named.length > 0 || paths.size === 0) return named.map((each) => [each, resolution])
      const wayOut = 'Give the path as the list of changes has it, from the workspace.'
      throw new LoomError(
        'invalid_input',
        `None of these changes is to ${changePath(workspace, resolution.path)}. ${wayOut}`,
      )
    }),
  )
}

/** Leaves out the paths that the user keeps, and what could only come back inside a file that they keep. */
export async function withoutKept(
  workspace: string,
  changes: StoredChange[],
  choices: Choices,
): Promise<StoredChange[]> {
  if (choices.size === 0) return changes
  const isKept = (path: string): boolean => choices.get(path)?.choice === 'keep'
  const inTheWay = new Set<string>()
  for (const folder of new Set(changes.flatMap(({ path }) => [...foldersAbove(path)].filter(isKept)))) {
    if ((await statIfPresent(resolve(workspace, folder)))?.isDirectory() === false) inTheWay.add(folder)
  }
  return changes.filter(
    ({ path }) => !isKept(path) && ![...foldersAbove(path)].some((up) => inTheWay.has(up)),
  )
}

/** The conflicts that the user has not settled, or settled for content that has changed since. */
export async function openConflicts(
  workspace: string,
  plan: Plan,
  choices: Choices,
  contents: Contents,
): Promise<Conflict[]> {
  const conflicts: Conflict[] = []
  const pacer = new Pacer()
  for (const { before, after, ...write } of plan.writes) {
    if (pacer.due) await pacer.rest()
    const path = displayPath(workspace, write.path)
    const choice = choices.get(path)
    const fingerprint = fingerprintOf(before)
    const isOutdated = (choice?.fingerprint ?? fingerprint) !== fingerprint
    // The user's own text would overwrite what was saved since, even where the undo could now merge it.
    const reason =
      plan.conflicts.get(write.path) ?? (choice?.choice === 'edit' ? 'It was changed again.' : undefined)
    if (reason === undefined || (choice && !isOutdated)) continue
    conflicts.push({
      path,
      reason,
      fingerprint,
      current: await contentOf(await contents.load(before)),
      restored: await contentOf(await contents.load(after)),
    })
  }
  return conflicts
}

/** The texts that the user typed, in the encoding and the line endings that each file has. */
export async function editedOutcomes(
  workspace: string,
  plan: Plan,
  choices: Choices,
  contents: Contents,
): Promise<Map<string, StoredState>> {
  const outcomes = new Map<string, StoredState>()
  for (const [path, { text }] of choices) {
    if (text === undefined) continue
    const write = plan.writes.find((each) => each.path === resolve(workspace, path))
    const model = write?.before.type === 'file' ? write.before : write?.after
    const state = model && (await contents.load(model))
    const original = state?.type === 'file' ? await decodeText(state.bytes) : undefined
    if (!write || !model || !original) {
      throw new LoomError(
        'invalid_input',
        `${path} is not a text file that this would change. Keep or restore it.`,
      )
    }
    const bytes = await encodeText(await withEndingsOf(original.text, text), original.encoding)
    outcomes.set(path, await contents.draft(bytes, modeOf(write.after) ?? modeOf(model)))
  }
  return outcomes
}

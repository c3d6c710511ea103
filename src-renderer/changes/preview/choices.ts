import type { Scope } from '@shared/change-operations'
import type { Conflict, Resolution } from '@shared/changes'
import type { PlannedPath } from '../plan'

/** What the user has chosen in a preview. It is kept by path, so it outlasts a new dry run. */
export interface Choices {
  kept: ReadonlySet<string>
  /** The paths whose uncertain changes are taken too. */
  included: ReadonlySet<string>
  /** Each holds only for the content that was shown. */
  settled: ReadonlyMap<string, { choice: 'restore' | 'edit'; fingerprint: string }>
}

export const NO_CHOICES: Choices = { kept: new Set(), included: new Set(), settled: new Map() }

export function isTicked({ path, damaged, uncertain }: PlannedPath, { kept, included }: Choices): boolean {
  return !damaged && !kept.has(path) && (uncertain !== 'all' || included.has(path))
}

/** Ticking many at once never chooses an uncertain change in passing: only where there are no others. */
export function tick(choices: Choices, paths: PlannedPath[], ticked: boolean): Choices {
  const kept = new Set(choices.kept)
  const included = new Set(choices.included)
  const onlyUncertain = paths.every(({ uncertain }) => uncertain === 'all')
  for (const { path } of paths) {
    if (!ticked) kept.add(path)
    else {
      kept.delete(path)
      if (onlyUncertain) included.add(path)
    }
  }
  return { ...choices, kept, included: included.size > choices.included.size ? included : choices.included }
}

export function includeUncertain(choices: Choices, path: string, isIncluded: boolean): Choices {
  const included = new Set(choices.included)
  if (isIncluded) included.add(path)
  else included.delete(path)
  return { ...choices, included }
}

export function withContents(paths: PlannedPath[], { path }: PlannedPath): PlannedPath[] {
  return paths.filter((other) => other.path === path || other.path.startsWith(`${path}/`))
}

export function settle(
  choices: Choices,
  { path, fingerprint }: Conflict,
  choice: Resolution['choice'],
): Choices {
  const kept = new Set(choices.kept)
  const settled = new Map(choices.settled)
  if (choice === 'keep') {
    kept.add(path)
    settled.delete(path)
  } else {
    kept.delete(path)
    settled.set(path, { choice, fingerprint })
  }
  return { ...choices, kept, settled }
}

/** `open`: nothing is chosen yet. `moved`: the file changed again after the choice. */
export function stateOf(conflict: Conflict, choices: Choices): Resolution['choice'] | 'open' | 'moved' {
  if (choices.kept.has(conflict.path)) return 'keep'
  const settled = choices.settled.get(conflict.path)
  if (!settled) return 'open'
  return settled.fingerprint === conflict.fingerprint ? settled.choice : 'moved'
}

export function awaitsChoice({ conflict, damaged }: PlannedPath, choices: Choices): boolean {
  return conflict !== undefined && !damaged && ['open', 'moved'].includes(stateOf(conflict, choices))
}

/** What the editor starts with, or null if the conflict is not one of text. */
export function editableText({ current, restored }: Conflict): string | null {
  if (current.type === 'other' || restored.type === 'other') return null
  if (restored.type === 'text') return restored.text
  return current.type === 'text' ? current.text : null
}

/** `drafts` has the text that the user typed, by path. */
export function requestFor(
  scope: Scope,
  paths: PlannedPath[],
  choices: Choices,
  drafts: ReadonlyMap<string, string>,
): Scope & { resolutions: Resolution[] } {
  const resolutions: Resolution[] = []
  const included = Array.isArray(scope.include_uncertain) ? [...scope.include_uncertain] : []
  for (const planned of paths) {
    const { path, conflict, uncertain, implied } = planned
    if (!isTicked(planned, choices)) {
      if (uncertain !== 'all' && !implied) resolutions.push({ path, choice: 'keep' })
      continue
    }
    if (uncertain !== 'none' && choices.included.has(path)) included.push(path)
    const settled = choices.settled.get(path)
    if (!conflict || !settled) continue
    const text = settled.choice === 'edit' ? (drafts.get(path) ?? editableText(conflict)) : null
    resolutions.push({ path, ...settled, text: text ?? undefined })
  }
  return { ...scope, ...(included.length > 0 && { include_uncertain: included }), resolutions }
}

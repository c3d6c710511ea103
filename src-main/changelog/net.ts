import { firstChangedLine } from '@shared/changed-line'
import type { NetChange } from '@shared/changes'
import { LoomError } from '../errors'
import type { StoredState, StoredStep } from '../store/changes'
import { diffText } from '../workspace/diff'
import { Contents } from './contents'
import { contentOf } from './describe'
import { changeIn } from './listing'
import type { ReversalParts } from './reversals'
import { shareOf } from './share'
import { sameContent, sameState } from './states'

/** It reads only saved copies, so the answer never changes and takes no lock. */
export async function netChanges(
  parts: ReversalParts,
  sessionId: string,
  ids: number[][],
): Promise<NetChange[]> {
  const share = await shareOf(parts.store, sessionId)
  const contents = new Contents(parts)
  const items: NetChange[] = []
  // One by one, as each may hold large files.
  for (const ofPath of ids) {
    const changes = await Promise.all(ofPath.map((id) => changeIn(parts.store, share, id)))
    if (new Set(changes.map(({ path }) => path)).size > 1)
      throw new LoomError('invalid_input', `The changes ${ofPath.join(', ')} are not all of one path.`)
    items.push(await netOf(joined(changes.map(({ step }) => step)), contents))
  }
  return items
}

/** Steps that follow on from each other become one. */
function joined(steps: StoredStep[]): StoredStep[] {
  const runs: StoredStep[] = []
  for (const { before, after } of steps) {
    const last = runs.at(-1)
    if (last && sameContent(last.after, before)) last.after = after
    else runs.push({ before, after })
  }
  return runs
}

async function netOf(runs: StoredStep[], contents: Contents): Promise<NetChange> {
  const net = {
    unchanged: runs.every(({ before, after }) => sameState(before, after)),
    interleaved: runs.length > 1,
  }
  const lines: NetChange['lines'] = { added: 0, removed: 0 }
  let first_line: number | null = null
  for (const run of runs) {
    const before = await textOf(run.before, contents)
    const after = before === undefined ? undefined : await textOf(run.after, contents)
    if (before === undefined || after === undefined) return { ...net, lines: null, first_line: null }
    const diff = await diffText(before, after)
    lines.added += diff.added
    lines.removed += diff.removed
    if (diff.approximate) lines.approximate = true
    first_line = firstChangedLine(diff) ?? first_line
  }
  return { ...net, lines, first_line }
}

async function textOf(state: StoredState, contents: Contents): Promise<string | undefined> {
  const content = await contentOf(await contents.load(state))
  if (content.type === 'other') return undefined
  return content.type === 'text' ? content.text : ''
}

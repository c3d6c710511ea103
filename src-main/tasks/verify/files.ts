import { readdir, readFile } from 'node:fs/promises'
import { posix } from 'node:path'
import type { TaskFile } from '@shared/tasks'
import { messageOf } from '@shared/words'
import { statIfPresent } from '../../workspace/file-state'
import { flatten } from '../../workspace/lines'
import { resolvePath, slashed } from '../../workspace/paths'
import { decodeText } from '../../workspace/text'
import { type Findings, NOTHING } from './conclude'

/** These do their job by being there. */
const MARKERS = /(^|\/)(__init__\.pyi?|py\.typed|\.(git)?keep|\.nojekyll|\.metadata_never_index)$/
/** Up to this size, a file is read to see whether it is blank. */
const BLANK_BYTES = 64 * 1024

export interface Found {
  absolute: string
  display: string
  size: number
}

/** Those of the expected files that are a process's `deliverables` must be real files with something in them. */
export async function checkFiles(
  workspace: string,
  expected: string[],
  deliverables: string[],
): Promise<Findings> {
  if (expected.length === 0) return NOTHING
  const faults: string[] = []
  for (const name of expected) {
    const fault = await faultOf(workspace, name, deliverables.includes(name)).catch(
      (error) => `cannot be read: ${messageOf(error)}`,
    )
    if (fault) faults.push(`The expected file ${flatten(name)} ${fault.replace(/\.$/, '')}.`)
  }
  const detail = faults.join('\n') || `The expected files exist: ${expected.map(flatten).join(', ')}.`
  return { checks: [{ kind: 'files', passed: faults.length === 0, confidence: 1, detail }], skips: [] }
}

async function faultOf(workspace: string, name: string, isDeliverable: boolean): Promise<string | undefined> {
  const { absolute, display, inside } = await resolvePath(workspace, name)
  if (!inside) return 'leads outside the workspace'
  const stats = await statIfPresent(absolute)
  if (!stats) return 'does not exist'
  if (stats.isDirectory() && isDeliverable) return 'is a folder, and must be a file'
  if (stats.isDirectory()) return (await readdir(absolute)).length === 0 ? 'is an empty folder' : undefined
  if (!stats.isFile()) return 'is not a regular file'
  if (stats.size > BLANK_BYTES || (MARKERS.test(display) && !isDeliverable)) return undefined
  return (await decodeText(await readFile(absolute)))?.text.trim() === '' ? 'is empty' : undefined
}

/** What a subtask is judged by, the expected files first. */
export function productOf(expected: string[], changed: TaskFile[]): string[] {
  const present = changed.filter(({ kind }) => kind !== 'delete').map(({ path }) => path)
  return [...new Set([...expected, ...present])]
}

/** A name from a plan or a process, as the record of changes spells it. */
export function recordedAs(name: string): string {
  return posix.normalize(slashed(name)).replace(/\/$/, '')
}

/** Undefined unless the name leads to a regular file within the workspace. */
export async function findFile(workspace: string, name: string): Promise<Found | undefined> {
  const { absolute, display, inside } = await resolvePath(workspace, name)
  const stats = inside ? await statIfPresent(absolute) : undefined
  return stats?.isFile() ? { absolute, display, size: stats.size } : undefined
}

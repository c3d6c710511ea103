import type { Stats } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { deliverablesOf } from '@shared/process-definition'
import type { Task } from '@shared/tasks'
import { sizeInWords } from '@shared/words'
import { LoomError } from '../../errors'
import { MB, statIfPresent } from '../../workspace/file-state'
import { type ResolvedPath, resolvePath } from '../../workspace/paths'
import type { Engine } from '../engine'
import { definitionOf } from '../tasks/view'

export const MAX_BYTES = 50 * MB

export type Declared = ReturnType<typeof deliverablesOf>

export interface DeliverableFile extends ResolvedPath {
  task: Task
  bytes: Buffer
}

export async function declaredBy(engine: Engine, id: string): Promise<{ task: Task; declared: Declared }> {
  const task = await engine.store.tasks.get(id)
  const definition = await definitionOf(engine, id)
  return { task, declared: definition ? deliverablesOf(definition) : [] }
}

/** Undefined where nothing is there. Throws where it is no file of the workspace. */
export async function locate(
  workspace: string,
  path: string,
): Promise<(ResolvedPath & { stats: Stats }) | undefined> {
  // With the dot, a folder called ~ is not the user's home.
  const found = await resolvePath(workspace, `./${path}`)
  if (!found.inside)
    throw new LoomError('blocked', `${path} leads out of the workspace. Put the file itself in its place.`)
  const stats = await statIfPresent(found.absolute)
  if (stats && !stats.isFile())
    throw new LoomError('invalid_input', `${path} is not a file. Look at it in your file manager.`)
  return stats && { ...found, stats }
}

export async function readDeliverable(engine: Engine, id: string, path: string): Promise<DeliverableFile> {
  const { task, declared } = await declaredBy(engine, id)
  if (!declared.some((each) => each.path === path))
    throw new LoomError(
      'not_found',
      `${path} is not one of this task's deliverables. List them for their paths.`,
    )
  const found = await locate(task.workspace, path)
  if (!found)
    throw new LoomError('not_found', `${path} is not there. It is not written yet, or was deleted or undone.`)
  const { stats, ...place } = found
  if (stats.size > MAX_BYTES) {
    const sizes = `${sizeInWords(stats.size)}, over the limit of ${sizeInWords(MAX_BYTES)}`
    throw new LoomError('invalid_input', `${path} is ${sizes}. Open it in another program.`)
  }
  return { ...place, task, bytes: await readFile(place.absolute, { signal: engine.closing }) }
}

/** A reader's refusal does not name the file. */
export async function explained<Result>(what: string, work: Promise<Result>): Promise<Result> {
  try {
    return await work
  } catch (error) {
    if (!(error instanceof LoomError && error.code === 'tool_failed')) throw error
    throw new LoomError('invalid_input', `Cannot ${what}. ${error.message}`, { cause: error })
  }
}

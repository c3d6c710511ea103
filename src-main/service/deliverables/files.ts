import { deliverablesOf } from '@shared/process-definition'
import type { Task } from '@shared/tasks'
import { sizeInWords } from '@shared/words'
import { hasCode, LoomError } from '../../errors'
import { MAX_BYTES, readRegular } from '../../tools/previews/source'
import type { ResolvedPath } from '../../workspace/paths'
import type { Engine } from '../engine'
import { locate } from '../files/locate'
import { definitionOf } from '../tasks/view'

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

export async function readDeliverable(engine: Engine, id: string, path: string): Promise<DeliverableFile> {
  const found = await findDeliverable(engine, id, path)
  return { ...found, bytes: await readRegular(found.absolute) }
}

export async function findDeliverable(
  engine: Engine,
  id: string,
  path: string,
): Promise<Omit<DeliverableFile, 'bytes'>> {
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
  return { ...place, task }
}

/** A reader's refusal does not name the file. */
export async function explained<Result>(what: string, work: Promise<Result>): Promise<Result> {
  try {
    return await work
  } catch (error) {
    if (!hasCode(error, 'tool_failed')) throw error
    throw new LoomError('invalid_input', `Cannot ${what}. ${error.message}`, { cause: error })
  }
}

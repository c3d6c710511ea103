import { readFile } from 'node:fs/promises'
import type { Deliverable } from '@shared/deliverables'
import { allItems } from '@shared/page'
import type { Task } from '@shared/tasks'
import { toLoomError } from '../../errors'
import type { StoredChange, StoredState } from '../../store/changes'
import { MAX_BYTES } from '../../tools/previews/source'
import { hashBytes } from '../../workspace/file-state'
import type { Engine } from '../engine'
import { locate } from '../files/locate'
import { ledgerOf } from '../tasks/view'
import { declaredBy } from './files'

type Finding = Pick<Deliverable, 'state' | 'file' | 'problem'>

export async function listDeliverables(engine: Engine, id: string): Promise<Deliverable[]> {
  const { task, declared } = await declaredBy(engine, id)
  if (declared.length === 0) return []
  const { session_id, prefix } = await ledgerOf(engine, id)
  const changes = await allItems((query) => engine.store.changes.list(session_id, query, prefix))
  const items: Deliverable[] = []
  for (const each of declared)
    items.push({ ...each, ...(await look(task, each.path, changes).catch(refused)) })
  return items
}

/** It goes by content, since an undo and a redo give a file a new date. */
async function look(task: Task, path: string, all: StoredChange[]): Promise<Finding> {
  const found = await locate(task.workspace, path)
  if (!found) return { state: 'missing', file: null, problem: null }
  const { absolute, display, stats } = found
  const holds = async (state: StoredState | undefined): Promise<boolean> =>
    state?.type === 'file' &&
    (stats.size > MAX_BYTES || state.hash === (await hashBytes(await readFile(absolute))))
  const is = (state: Deliverable['state']): Finding => ({
    state,
    file: { size: stats.size, modified_at: stats.mtimeMs },
    problem: null,
  })

  const changes = all.filter((change) => change.path === display)
  if (await holds(changes.findLast(({ undo }) => undo === null)?.step.after)) return is('written')
  const isEarlier = changes[0] ? await holds(changes[0].step.before) : stats.mtimeMs < task.created_at + 1
  return is(isEarlier ? 'earlier' : 'changed')
}

/** One file that cannot be read must not hide the others. */
function refused(error: unknown): Finding {
  return { state: 'refused', file: null, problem: toLoomError(error).message }
}

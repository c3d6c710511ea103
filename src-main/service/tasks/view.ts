import { stringify } from 'yaml'
import type { MessageBody } from '@shared/messages'
import { allItems } from '@shared/page'
import { ProcessDefinition } from '@shared/process-definition'
import { isUnderWay, type TaskView } from '@shared/tasks'
import { readBranch } from '../../agent/transcript'
import { type Ledger, ownLedger } from '../../store/ledger'
import { atRest, isUnverified } from '../../tasks/graph'
import { reportOf } from '../../tasks/report'
import type { Engine } from '../engine'

/** A task has one turn, however often it is resumed. */
export async function ledgerOf({ store }: Engine, id: string): Promise<Ledger> {
  return (await store.sessions.ledger(id)) ?? ownLedger(id, 1)
}

/** The user's messages after the goal. */
export function steeringIn(history: readonly MessageBody[]): string[] {
  return history.flatMap((body) => (body.role === 'user' ? body.text : [])).slice(1)
}

export async function viewOf(engine: Engine, id: string): Promise<TaskView> {
  const { store, hub } = engine
  const { task, state, subtasks: stored } = await store.tasks.load(id)
  const said = [...(await readBranch(store, id)), ...(await store.messages.inbox(id))]
  const ledger = await ledgerOf(engine, id)
  const isOver = !isUnderWay(task.status)
  const subtasks = isOver ? stored.map(atRest) : stored
  const view = {
    ...task,
    subtasks,
    steering: steeringIn(said.map(({ body }) => body)),
    unverified: subtasks.filter(isUnverified).map((subtask) => subtask.id),
    undone: await store.tasks.undone(ledger),
    files: await store.tasks.files(ledger),
    prompts: hub.snapshot(id).live.prompts,
  }
  if (!isOver) return { ...view, report: null }
  const unheard = view.steering.slice(state.heard)
  const definition = await definitionOf(engine, id)
  const process = definition && { definition, earlier: state.earlier_deliverables }
  return { ...view, report: reportOf(view, unheard, await store.tasks.overwrites(ledger), process) }
}

/** As the task began with it. */
export async function definitionOf({ store }: Engine, id: string): Promise<ProcessDefinition | undefined> {
  const read = await store.processes.ofTask(id)
  return read && ProcessDefinition.parse(read.definition)
}

export async function exportTask(engine: Engine, id: string): Promise<string> {
  const { tasks, memories } = engine.store
  const { prompts: _, elsewhere: __, ...view } = await viewOf(engine, id)
  const memory = await allItems((query) => memories.list(id, query))
  const events = await allItems((query) => tasks.log(id, query))
  // Readers of YAML 1.1 would take an id such as "no" for false.
  return stringify(
    { ...view, process_definition: await definitionOf(engine, id), memory, events },
    { aliasDuplicateObjects: false, compat: 'yaml-1.1', lineWidth: 0 },
  )
}

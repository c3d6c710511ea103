import type { Maker, Origin } from '@shared/changes'
import { LoomError } from '../errors'
import type { CallOrigin } from '../store/changes'
import type { Member } from '../store/family'
import { underSubtask } from '../store/ledger'
import type { Store } from '../store/store'
import { Family } from './family'
import type { Target } from './journal'

/** The part of a family's changelog that one of its sessions, or one subtask, answers for. */
export interface Share {
  /** The session that was asked about. */
  id: string
  /** The session that holds the changelog. */
  top: Target
  /** How the id of each of its calls starts there. */
  prefix: string
  /** A recorded call, as that session knows it. */
  originOf(recorded: CallOrigin): Origin
  /** Also for a call of the family that is outside this share. */
  makerOf(recorded: CallOrigin): Maker
}

export async function shareOf(store: Store, id: string, subtask?: string): Promise<Share> {
  const family = await Family.of(store, id)
  const own = family.member(id)
  const isTop = own === family.top
  const started = isTop ? [] : await store.changes.turnsOfCalls(id)
  const turns = new Map(started.map(({ call_id, turn }) => [call_id, turn]))
  // One call may have made thousands of changes.
  const makers = new Map<string, Maker>()
  return {
    id,
    top: { id: family.top.id, workspace: own.workspace },
    prefix: subtask === undefined ? own.prefix : await subtaskPrefix(store, family, own, subtask),
    makerOf: ({ call_id }) => family.makerOf(call_id),
    originOf(recorded) {
      const call_id = recorded.call_id.slice(own.prefix.length)
      const turn = isTop ? recorded.turn : (turns.get(call_id) ?? turns.get(call_id.split('/')[0] ?? '') ?? 1)
      const maker = makers.get(recorded.call_id) ?? family.makerOf(recorded.call_id, own.prefix)
      makers.set(recorded.call_id, maker)
      return { turn, call_id, tool: recorded.tool, ...maker }
    },
  }
}

export function holds({ prefix }: Share, { call_id }: Pick<CallOrigin, 'call_id'>): boolean {
  return call_id.startsWith(prefix)
}

/** A conversation may name a subtask too, where only one of its tasks has it. */
async function subtaskPrefix(store: Store, family: Family, own: Member, subtask: string): Promise<string> {
  const tasks = family.members.filter(({ kind, prefix }) => kind === 'task' && prefix.startsWith(own.prefix))
  const plans = await Promise.all(tasks.map(({ id }) => store.changes.subtaskIds(id)))
  const [task, ...others] = tasks.filter((_, index) => plans[index]?.includes(subtask))
  if (task && others.length === 0) return underSubtask(task, subtask).prefix
  if (task) {
    const ids = [task, ...others].map(({ id }) => id).join(', ')
    throw new LoomError(
      'invalid_input',
      `Several tasks of this session have a subtask "${subtask}". Use one of their ids: ${ids}.`,
    )
  }
  if (tasks.length === 0)
    throw new LoomError('invalid_input', `Session ${own.id} is no task, so it has no subtasks.`)
  const known = [...new Set(plans.flat())]
  const choice = known.length > 0 ? `The subtasks are: ${known.join(', ')}.` : 'The task has no plan yet.'
  throw new LoomError('not_found', `There is no subtask "${subtask}". ${choice}`)
}

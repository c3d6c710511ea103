import { callKey, REVIEW } from '@shared/change-origin'
import type { Scope } from '@shared/change-operations'
import type { Change, WatchedCall } from '@shared/changes'

/** Changes that are undone together. */
export interface Group {
  changes: Change[]
  undone: number
  /** Those that an undo takes without being told to: not undone, uncertain, or the user's own revert. */
  standing: number
  uncertain: number
}

export interface CallGroup extends Group {
  turn: number
  callId: string
  tool: string
  subtask?: string
  /** The session below that made the call. */
  madeBy?: string
  /** Only a watched call, such as a command, has one. */
  title: string | null
  notCovered: string[]
}

export interface TurnGroup extends Group {
  turn: number
  calls: CallGroup[]
}

export interface Groups {
  /** Newest first. */
  turns: TurnGroup[]
  /** By `callKey`. */
  calls: Map<string, CallGroup>
  /** All that a sub-agent or a task did, by the `callKey` of the call that started it. */
  started: Map<string, CallGroup>
}

/** Calls of the session itself, or else of one sub-agent or subtask, which can be undone as one. */
export interface Part extends Group {
  calls: CallGroup[]
  maker?: { name: string; scope: Scope }
}

export function groupChanges(changes: Change[], watched: WatchedCall[]): Groups {
  const turns = new Map<number, TurnGroup>()
  const calls = new Map<string, CallGroup>()

  function groupsOf({
    turn,
    call_id: callId,
    tool,
    subtask,
    made_by: madeBy,
  }: Change | WatchedCall): [TurnGroup, CallGroup] {
    const ofTurn = turns.get(turn) ?? { ...emptyGroup(), turn, calls: [] }
    turns.set(turn, ofTurn)
    let ofCall = calls.get(callKey(turn, callId))
    if (!ofCall) {
      ofCall = { ...emptyGroup(), turn, callId, tool, subtask, madeBy, title: null, notCovered: [] }
      calls.set(callKey(turn, callId), ofCall)
      ofTurn.calls.push(ofCall)
    }
    return [ofTurn, ofCall]
  }

  for (const change of changes) for (const group of groupsOf(change)) add(group, change)
  let next: CallGroup | undefined
  for (const call of watched.toReversed()) {
    const isNew = !calls.has(callKey(call.turn, call.call_id))
    if (isNew && call.not_covered.length === 0) continue
    const [ofTurn, group] = groupsOf(call)
    group.title = call.title
    group.notCovered = [...new Set([...call.not_covered, ...group.notCovered])]
    // With no change to place it by, it goes before the command that followed it.
    if (isNew && next?.turn === call.turn) {
      ofTurn.calls.pop()
      ofTurn.calls.splice(ofTurn.calls.indexOf(next), 0, group)
    }
    next = group
  }
  return {
    turns: [...turns.values()].sort((a, b) => b.turn - a.turn),
    calls,
    started: byStartingCall(calls.values()),
  }
}

function byStartingCall(calls: Iterable<CallGroup>): Map<string, CallGroup> {
  const started = new Map<string, CallGroup>()
  for (const call of calls) {
    if (call.madeBy === undefined) continue
    const { turn, tool } = call
    const callId = startOf(call)
    const title = call.subtask === undefined ? call.madeBy : 'the task'
    const group = started.get(callKey(turn, callId)) ?? {
      ...emptyGroup(),
      turn,
      callId,
      tool,
      title,
      notCovered: [],
    }
    started.set(callKey(turn, callId), group)
    for (const change of call.changes) add(group, change)
    group.notCovered = [...new Set([...group.notCovered, ...call.notCovered])]
  }
  return started
}

/** Helpers work at once, so their calls are mixed. Each helper's stand together, where its first one was. */
export function byMaker(calls: CallGroup[]): Part[] {
  const parts: Part[] = []
  const helpers = new Map<string, Part>()
  for (const call of calls) {
    const maker = makerOf(call)
    const key = JSON.stringify(maker?.scope ?? null)
    let part = maker ? helpers.get(key) : parts.at(-1)
    if (!part || (!maker && part.maker)) {
      part = { ...emptyGroup(), calls: [], maker }
      parts.push(part)
      helpers.set(key, part)
    }
    part.calls.push(call)
    for (const change of call.changes) add(part, change)
  }
  return parts
}

function makerOf(call: CallGroup): Part['maker'] {
  const { turn, subtask, madeBy } = call
  if (madeBy === undefined) return undefined
  return {
    name: subtask === undefined ? madeBy : `Subtask ${subtask}`,
    scope: { turn, call: startOf(call), subtask },
  }
}

function startOf({ callId }: CallGroup): string {
  return callId.replace(/\/.*/s, '')
}

function emptyGroup(): Group {
  return { changes: [], undone: 0, standing: 0, uncertain: 0 }
}

function add(group: Group, change: Change): void {
  group.changes.push(change)
  if (change.certainty === 'uncertain') group.uncertain++
  if (change.undone) group.undone++
  else if (change.certainty !== 'uncertain' && change.tool !== REVIEW) group.standing++
}

/** Uncertain changes stay behind in an undo, and must not keep its button from turning into Redo. */
export function actionFor({ standing, undone }: Group): 'undo' | 'redo' {
  return standing === 0 && undone > 0 ? 'redo' : 'undo'
}

import { callKey, REVIEW } from '@shared/change-origin'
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
}

export function groupChanges(changes: Change[], watched: WatchedCall[]): Groups {
  const turns = new Map<number, TurnGroup>()
  const calls = new Map<string, CallGroup>()

  function groupsOf({ turn, call_id: callId, tool }: Change | WatchedCall): [TurnGroup, CallGroup] {
    const ofTurn = turns.get(turn) ?? { ...emptyGroup(), turn, calls: [] }
    turns.set(turn, ofTurn)
    let ofCall = calls.get(callKey(turn, callId))
    if (!ofCall) {
      ofCall = { ...emptyGroup(), turn, callId, tool, title: null, notCovered: [] }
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
  return { turns: [...turns.values()].sort((a, b) => b.turn - a.turn), calls }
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

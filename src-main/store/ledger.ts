/**
 * Where a child session's changes are recorded: in the session at the top of its family, so that undoing a turn or a
 * task takes back all that was done for it. Each call's id there starts with `prefix`, a path that ends in `/`.
 */
export interface Ledger {
  session_id: string
  turn: number
  prefix: string
}

/** The condition, in SQL, that a row's call is under `:prefix`. */
export const UNDER_PREFIX = 'substr(call_id, 1, length(:prefix)) = :prefix'

/** The ledger of a session at the top. */
export function ownLedger(session_id: string, turn: number): Ledger {
  return { session_id, turn, prefix: '' }
}

/** For what a call starts, such as a sub-agent. */
export function underCall<Place extends Pick<Ledger, 'prefix'>>(ledger: Place, callId: string): Place {
  return { ...ledger, prefix: `${ledger.prefix}${callId}/` }
}

/** For all attempts of a task's subtask. Each of its sessions has its own id below that, as a call would. */
export function underSubtask<Place extends Pick<Ledger, 'prefix'>>(ledger: Place, subtask: string): Place {
  return underCall(ledger, encodeURIComponent(subtask))
}

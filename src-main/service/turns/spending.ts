import type { SpendingLimit } from '@shared/settings'
import { dollars } from '@shared/words'
import { LoomError } from '../../errors'
import type { Ledger } from '../../store/ledger'
import type { Engine } from '../engine'
import type { Tally } from './tally'

/**
 * A child counts against the turn and the session at the top of its family. A request's cost is known only afterwards,
 * so the last one may pass the limit.
 */
export async function checkSpending(
  { store }: Engine,
  limit: SpendingLimit,
  { tally, ledger }: { tally: Tally; ledger: Ledger },
): Promise<void> {
  const spent = {
    per_turn: tally.top.spent.cost ?? 0,
    per_session: (await store.sessions.get(ledger.session_id)).cost ?? 0,
  }
  for (const [key, scope, wayOut] of [
    ['per_session', 'session', 'or start a new session'],
    ['per_turn', 'turn', 'or go on, which counts anew'],
  ] as const) {
    const most = limit[key]
    if (most === undefined || spent[key] < most) continue
    throw new LoomError(
      'spending_limit',
      `This ${scope} has cost ${dollars(spent[key])}, and your limit is ${dollars(most)}, so Loom stopped. ` +
        `Raise it in Settings (spending_limit.${key}), ${wayOut}.`,
    )
  }
}

import type { SpendingLimit } from '@shared/settings'
import { dollars } from '@shared/words'
import { LoomError } from '../errors'

/** A request's cost is known only afterwards, so the last one may pass the limit. */
export function checkSpending(limit: SpendingLimit, spent: Required<SpendingLimit>): void {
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

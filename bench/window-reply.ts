import { setTimeout as sleep } from 'node:timers/promises'
import type { Step } from '../e2e/model-server'
import { pieces } from '../e2e/model-server/wire'
import { inParts } from '../e2e/support/reading'

export const TOKENS_A_SECOND = 200

export const SECTION = `## The total

The **total** comes from \`subtotal\`, less the discount. It is rounded once, at the end, so that no cent is lost on the way, and a cart of many items costs what its lines add up to.

- The price of each item is multiplied by its quantity.
- The discount is a *percentage*, and not a sum.

\`\`\`js
export function total(items, percentOff = 0) {
  const discounted = subtotal(items) * (1 - percentOff / 100)
  return Math.round(discounted * 100) / 100
}
\`\`\`

| Item | Price |
| --- | --: |
| Tea | 19.99 |

`

/** Each token has its own time, so that a late one does not slow the rest. */
export function fastReply(seconds: number): Step {
  const tokens = pieces(SECTION)
  const parts = Array.from({ length: TOKENS_A_SECOND * seconds }, (_, n) => [
    sleep((n * 1000) / TOKENS_A_SECOND, undefined, { ref: false }),
    tokens[n % tokens.length] ?? '',
  ])
  return inParts(...parts.flat())
}

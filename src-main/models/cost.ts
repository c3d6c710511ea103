import { addUsage, type MessageBody, NO_USAGE, type Usage } from '@shared/messages'
import type { Price } from '@shared/settings'

export interface Spent {
  usage: Usage
  /** In US dollars. Undefined where no price was known. */
  cost: number | undefined
}

export function costOf(usage: Usage, price: Price | undefined): number | undefined {
  if (!price) return undefined
  const { input_tokens, output_tokens, cache_read_tokens, cache_write_tokens } = usage
  const perMillion =
    Math.max(0, input_tokens - cache_read_tokens - cache_write_tokens) * price.input +
    cache_read_tokens * (price.cache_read ?? price.input) +
    cache_write_tokens * (price.cache_write ?? price.input) +
    output_tokens * price.output
  return perMillion / 1e6
}

/** The sum over replies, and over the side requests that notices tell of. */
export function spentOn(messages: readonly MessageBody[]): Spent {
  const spent: Spent = { usage: NO_USAGE, cost: undefined }
  for (const body of messages) {
    if (!('usage' in body) || !body.usage) continue
    spent.usage = addUsage(spent.usage, body.usage)
    if (body.cost !== undefined) spent.cost = (spent.cost ?? 0) + body.cost
  }
  return spent
}

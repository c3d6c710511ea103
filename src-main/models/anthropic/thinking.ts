import type Anthropic from '@anthropic-ai/sdk'
import type { Thinking } from '@shared/settings'
import type { Switch } from '../switches'
import type { Form } from './form'

export type ThinkingFields = Pick<Anthropic.MessageCreateParams, 'thinking' | 'output_config'>

const MIN_BUDGET = 1024
const BUDGETS = {
  on: { most: 10_000, ofReply: 1 / 2, ofWindow: 1 / 8 },
  high: { most: 32_000, ofReply: 3 / 4, ofWindow: 1 / 4 },
}

/** A new budget empties the cache, so it follows the request's own `limit` only where it must. */
export function budgetFor(
  level: keyof typeof BUDGETS,
  { maxTokens }: Form,
  limit: number,
  window = Infinity,
): number | undefined {
  const { most, ofReply, ofWindow } = BUDGETS[level]
  const budget = Math.floor(
    Math.min(most, maxTokens * ofReply, window * ofWindow, limit * BUDGETS.high.ofReply),
  )
  return budget >= MIN_BUDGET ? budget : undefined
}

/** What a level needs besides the model's usual form of thinking. */
export function thinkingSwitches(level: Thinking | undefined, form: Form): Switch<ThinkingFields>[] {
  const [type] = form.thinking
  const sign = /thinking|effort|output_config/i
  if (level === 'high' && type === 'adaptive') {
    return [{ forms: form.efforts.map((effort) => ({ output_config: { effort } })), sign }]
  }
  if (level !== 'off' || type === undefined) return []
  // Some models always think, and can only be told to think little.
  const least: ThinkingFields[] = type === 'adaptive' ? [{ output_config: { effort: 'low' } }] : []
  return [{ forms: [...form.off.map((type) => ({ thinking: { type } })), ...least], sign }]
}

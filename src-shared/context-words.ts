import type { Compaction, Usage } from './messages'
import type { ContextUse, Session } from './sessions'
import type { SpendingLimit } from './settings'
import { counted, dollars } from './words'

export interface Figure {
  label: string
  value: string
}

const COMPACTIONS = { fold: 'Folded old tool output', summary: 'Summarised the earlier conversation' }

/** What follows `/compact`. Undefined for a message, such as one that starts with a path. */
export function compactFocus(text: string): string | undefined {
  return /^\/compact(?=\s|$)(.*)$/s.exec(text.trim())?.[1]?.trim()
}

export function compactionInWords({ kind, tokens_before, tokens_after }: Compaction): string {
  return `${COMPACTIONS[kind]}: ${number(tokens_before)} → ${counted(tokens_after, 'token')}`
}

/** `window` stands in until the model has answered. */
export function contextInWords(context: ContextUse | null, window: number | undefined): string {
  if (!context) {
    const room = window === undefined ? '' : ` The model takes ${counted(window, 'token')}.`
    return `Measured with the next reply.${room}`
  }
  if (context.window === null) return `${counted(context.used, 'token')}. The model’s limit is not known.`
  const share = percent(context.used, context.window)
  return `${number(context.used)} of ${counted(context.window, 'token')} (${share})`
}

export function percent(part: number, whole: number): string {
  const share = (100 * part) / whole
  return share > 0 && share < 1 ? '<1%' : `${Math.round(share)}%`
}

/** What a session has used. There is nothing to tell before its first reply. */
export function usageFigures({ usage, cost }: Pick<Session, 'usage' | 'cost'>): Figure[] {
  if (usage.input_tokens + usage.output_tokens === 0) return []
  return [
    { label: 'Tokens in', value: number(usage.input_tokens) },
    { label: 'Tokens out', value: number(usage.output_tokens) },
    { label: 'Cache hits', value: cacheHits(usage) },
    { label: 'Cost', value: cost === null ? 'No price known' : dollars(cost) },
  ]
}

export function limitInWords({ per_turn, per_session }: SpendingLimit): string {
  const limits = [
    per_turn && `${dollars(per_turn)} a turn`,
    per_session && `${dollars(per_session)} a session`,
  ]
  return limits.filter(Boolean).join(', ') || 'None'
}

function cacheHits({ cache_read_tokens: hits, input_tokens }: Usage): string {
  return hits > 0 ? `${number(hits)} (${percent(hits, input_tokens)})` : 'None reported'
}

function number(count: number): string {
  return count.toLocaleString('en-US')
}

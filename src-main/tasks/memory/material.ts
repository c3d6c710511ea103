import type { MessageBody } from '@shared/messages'
import type { Attempt, Subtask } from '@shared/tasks'
import { asMaterial } from '../../agent/context/user-words'
import { estimateTokens, headOfTokens } from '../../models/tokens'
import { type Passage, speakerOf } from '../../tools/recall/passages'

/** However large the extractor's window, a few notes are not worth more. */
const MAX_TOKENS = 6000
const MIN_BLOCK_TOKENS = 60
const CUT = ' […]'

/**
 * An attempt as the extractor reads it, within `room` tokens. All of it is quoted. The job and the end come first, and
 * the steps share the rest from the newest back.
 */
export function materialOf(
  { description }: Pick<Subtask, 'description'>,
  { answer, failure }: Pick<Attempt, 'answer' | 'failure'>,
  steps: readonly Passage[],
  room: number,
): string {
  const tokens = Math.min(room, MAX_TOKENS)
  const job = block('the job', description, tokens / 8)
  const end = [
    answer ? block('its answer', answer, tokens / 4) : '',
    failure ? block('why it failed', failure.message, tokens / 8) : '',
  ]
  let left = tokens - estimateTokens([job, ...end].join('\n\n'))
  const kept: string[] = []
  for (const [before, { body, text }] of [...steps.entries()].reverse()) {
    if (left < MIN_BLOCK_TOKENS) break
    const quoted = block(labelOf(body), text, Math.max(MIN_BLOCK_TOKENS, left / (before + 1)) - 1)
    kept.unshift(quoted)
    left -= estimateTokens(quoted) + 1
  }
  return [job, ...kept, ...end].filter(Boolean).join('\n\n')
}

/** The name of a tool that does not exist is the model's own text. */
function labelOf(body: MessageBody): string {
  return speakerOf(body).replace(/[^\w -]/g, '')
}

function block(label: string, text: string, tokens: number): string {
  const whole = `[${label}]\n${asMaterial(text.trim())}`
  const head = headOfTokens(whole, tokens - estimateTokens(CUT))
  return head === whole ? whole : head && head + CUT
}

import { type Message, textOf } from '@shared/messages'

const STEP = /^[\s>#*_]*(?:\p{L}+ )?\p{Nd}+\s?[.):、．]|^\s*[-*+] \[ \]/gmu
const NAMED = /\bplan\b/i
const CODE = /```.*?(?:```|$)/gs

/**
 * The number of the reply that ends the conversation, if that reads as a plan: it has steps, calls itself one, or
 * follows a change that was denied. No tool marks a plan, so that small models and those without tools can make one.
 */
export function proposedPlan(messages: readonly Message[]): number | undefined {
  const last = messages.findLast(({ body }) => body.role !== 'notice' || body.error)
  if (last?.body.role !== 'assistant' || last.body.stop !== 'end') return undefined
  if (last.body.parts.some(({ type }) => type === 'tool_call')) return undefined
  const text = textOf(last.body).replace(CODE, '')
  const turn = messages.filter(({ turn }) => turn === last.turn)
  const wasDenied = turn.some(({ body }) => body.role === 'tool' && body.outcome === 'denied')
  const hasChanged = turn.some(({ body }) => body.role === 'tool' && body.details?.type === 'diff')
  const isPlan = wasDenied || NAMED.test(text) || (text.match(STEP)?.length ?? 0) > 1
  return isPlan && !hasChanged && text.trim() !== '' ? last.seq : undefined
}

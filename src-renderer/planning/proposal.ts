import { type Message, textOf } from '@shared/messages'

const STEP = /^[ \t>#*_]*(?:\p{L}+ )?\p{Nd}+\s?[.):、．]|^[ \t]*[-*+] \[ \]/gmu
const NAMED = /\b(?:plan|propos(?:e|ed|al))\b|\bsteps\W*$/im
const CODE = /```.*?(?:```|$)/gs

/**
 * The number of the reply that ends the conversation, if that reads as a plan: it has steps, calls itself one, was
 * asked for as one, or follows to-dos or a denied change.
 * No tool marks a plan, so that small models and those without tools can make one.
 */
export function proposedPlan(messages: readonly Message[]): number | undefined {
  const last = messages.findLast(({ body }) => body.role !== 'notice' || body.error)
  if (last?.body.role !== 'assistant' || last.body.stop !== 'end') return undefined
  if (last.body.parts.some(({ type }) => type === 'tool_call')) return undefined
  const text = textOf(last.body).replace(CODE, '')
  const turn = messages.filter(({ turn }) => turn === last.turn)
  const isPlan = turn.some(leadsToPlan) || NAMED.test(text) || (text.match(STEP)?.length ?? 0) > 1
  return isPlan && !turn.some(isChange) && text.trim() !== '' ? last.seq : undefined
}

function leadsToPlan({ body }: Message): boolean {
  if (body.role === 'user') return NAMED.test(body.text)
  return body.role === 'tool' && (body.outcome === 'denied' || body.details?.type === 'todos')
}

function isChange({ body }: Message): boolean {
  return body.role === 'tool' && (body.details?.type === 'diff' || Boolean(body.recorded?.changes))
}

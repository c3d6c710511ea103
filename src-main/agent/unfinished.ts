import type { Message } from '@shared/messages'

const REASONS: Partial<Record<string, string>> = {
  length: 'Its last reply was cut off at the token limit.',
  refused: 'The model refused to go on.',
}

/** Why a last reply with no call is still no answer. A person sees that, but a parent has to be told. */
export function whyUnfinished(messages: readonly Message[]): string | undefined {
  const last = messages.findLast(({ body }) => body.role === 'assistant')?.body
  return last?.role === 'assistant' ? REASONS[last.stop] : undefined
}

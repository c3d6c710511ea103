import type { ApprovalAnswer } from '@shared/prompts'
import type { Hub } from './hub'
import type { Turns } from './turns/turns'

/** For any prompt. A question takes `reason` as its answer, else its first option or, if denied, its last. */
export function approvePrompt(
  hub: Hub,
  turns: Turns,
  sessionId: string,
  id: string,
  answer: ApprovalAnswer,
): void {
  const prompts = turns.promptsOf(sessionId)
  const prompt = hub.snapshot(sessionId).live.prompts.find((each) => each.id === id)
  if (prompt?.type !== 'question') return prompts.approve(id, answer)
  const option = answer.approved ? (prompt.options[0] ?? 'Yes') : (prompt.options.at(-1) ?? 'No')
  prompts.answer(id, answer.reason?.trim() || option)
}

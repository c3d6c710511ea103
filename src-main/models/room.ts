import type { Prompt } from './provider'
import { estimatePrompt } from './tokens'

/** The least that a reply needs, in tokens. */
export const ROOM_FOR_REPLY = 256
// The rest allows for a prompt that is larger than its estimate.
const SHARE_OF_ROOM = 0.8

export function promptTokens(prompt: Prompt): number {
  return prompt.expectedTokens ?? estimatePrompt(prompt)
}

/** The longest reply to ask for. Some servers refuse a limit that would not fit beside the prompt. */
export function fitLimit(wanted: number, prompt: Prompt, window: number | undefined): number {
  if (window === undefined) return wanted
  const room = Math.floor((window - promptTokens(prompt)) * SHARE_OF_ROOM)
  return Math.min(wanted, Math.max(room, ROOM_FOR_REPLY))
}

import { z } from 'zod'
import type { Thinking } from '@shared/settings'

export interface ChatRequest {
  system: string
  /** The last is the user's. */
  messages: { role: 'user' | 'assistant'; text: string }[]
  thinking: Thinking | undefined
  maxTokens: number | undefined
}

/** To the model's process. It answers each but `stop` with `done` or `failed`. */
export type Order =
  | { type: 'start'; gpu: boolean }
  | { type: 'load'; file: string; context: number }
  | ({ type: 'reply' } & ChatRequest)
  | { type: 'stop' }

export const Outcome = z.object({
  /** `overflow`: the prompt leaves no room for a reply. */
  stop: z.enum(['end', 'length', 'overflow']),
  input: z.number(),
})
export type Outcome = z.infer<typeof Outcome>

/** The counts come on the way, so that a reply which is cut short has them too. */
export const Progress = z.union([
  z.object({ type: z.literal('activity'), text: z.string() }),
  z.object({ type: z.literal('read'), input: z.number(), cached: z.number() }),
  z.object({ type: z.enum(['text', 'thinking']), text: z.string(), tokens: z.number() }),
])
export type Progress = z.infer<typeof Progress>

export const News = z.union([
  Progress,
  z.object({ type: z.literal('done'), outcome: Outcome.optional() }),
  z.object({ type: z.literal('failed'), message: z.string() }),
])
export type News = z.infer<typeof News>

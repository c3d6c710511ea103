import type { Entry } from './history'
import { TOKENS_PER_IMAGE } from './images'
import type { Prompt } from './provider'

// Prose has about 4 bytes a token, code and Chinese about 3.
export const BYTES_PER_TOKEN = 3.5
const TOKENS_PER_MESSAGE = 5

export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN)
}

const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0)

function entryTokens(entry: Entry, withThinking: boolean): number {
  if (entry.role !== 'assistant') return estimateTokens(entry.text) + entry.images.length * TOKENS_PER_IMAGE
  return sum(
    entry.parts.map((part) => {
      if (part.type === 'tool_call') return estimateTokens(part.name) + estimateTokens(part.arguments)
      return part.type === 'text' || withThinking ? estimateTokens(part.text) : 0
    }),
  )
}

export function estimatePrompt({ system, tools, entries }: Prompt): number {
  // Chat templates drop the thinking of earlier turns.
  const turnStart = entries.findLastIndex((entry) => entry.role === 'user')
  const messages = entries.map((entry, index) => TOKENS_PER_MESSAGE + entryTokens(entry, index > turnStart))
  return estimateTokens(system) + estimateTokens(JSON.stringify(tools)) + sum(messages)
}

import type { ModelConfig, Thinking } from '@shared/settings'
import { functionTools } from '../function-tools'
import { callsIn, withImagesApart, wordsOf } from '../history'
import type { Entry } from '../history'
import type { Prompt } from '../provider'
import { fitLimit } from '../room'
import type { Switch } from '../switches'
import type { Facts } from './facts'

export type Think = { think: boolean | 'low' | 'high' }

function toMessage(entry: Entry): object {
  if (entry.role === 'tool') {
    return { role: 'tool', content: entry.text, tool_name: entry.name, tool_call_id: entry.callId }
  }
  if (entry.role === 'user') {
    const images = entry.images.map(({ data }) => data)
    return { role: 'user', content: entry.text, ...(images.length > 0 && { images }) }
  }
  const calls = callsIn(entry).map(({ id, name, input }, index) => ({
    id,
    function: { index, name, arguments: input },
  }))
  return {
    role: 'assistant',
    content: wordsOf(entry, 'text'),
    thinking: wordsOf(entry, 'thinking') || undefined,
    ...(calls.length > 0 && { tool_calls: calls }),
  }
}

export function thinkingSwitches(
  asked: Thinking | undefined,
  { thinking, levelsOnly }: Facts,
): Switch<Think>[] {
  const level = asked ?? (thinking ? 'on' : undefined)
  if (level === undefined || thinking === false) return []
  const values = { off: [levelsOnly ? 'low' : false], on: [true], high: ['high', true] } as const
  return [{ forms: values[level].map((think) => ({ think })), sign: /think/i, isSure: thinking }]
}

export function buildRequest(config: ModelConfig, prompt: Prompt, window: number): object {
  const { system, tools, entries } = prompt
  const limit = config.max_output_tokens && fitLimit(config.max_output_tokens, prompt, window)
  const opening = system.trim() === '' ? [] : [{ role: 'system', content: system }]
  return {
    model: config.model,
    stream: true,
    // With these on, Ollama makes room by forgetting the start of the conversation.
    truncate: false,
    shift: false,
    options: { num_ctx: window, num_predict: limit },
    tools: functionTools(tools),
    messages: [...opening, ...withImagesApart(entries).map(toMessage)],
  }
}

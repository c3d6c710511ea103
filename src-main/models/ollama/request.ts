import type { ModelConfig } from '@shared/settings'
import { functionTools } from '../function-tools'
import { callsIn, withImagesApart, wordsOf } from '../history'
import type { Entry } from '../history'
import type { Prompt } from '../provider'
import type { Facts } from './facts'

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

export function buildRequest(config: ModelConfig, { system, tools, entries }: Prompt, facts: Facts): object {
  const opening = system.trim() === '' ? [] : [{ role: 'system', content: system }]
  return {
    model: config.model,
    stream: true,
    think: facts.thinking || undefined,
    // With these on, Ollama makes room by forgetting the start of the conversation.
    truncate: false,
    shift: false,
    options: { num_ctx: facts.context, num_predict: config.max_output_tokens },
    tools: functionTools(tools),
    messages: [...opening, ...withImagesApart(entries).map(toMessage)],
  }
}

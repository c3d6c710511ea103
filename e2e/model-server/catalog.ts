import type { Traits } from './types'
import { demand } from './wire'

export function demandModel(name: unknown, traits: Traits): asserts name is string {
  demand(typeof name === 'string' && traits.models.includes(name), `model '${String(name)}' not found`, 404)
}

function anthropicModel(id: string, traits: Traits): object {
  const { thinking, vision } = traits
  return {
    type: 'model',
    id,
    display_name: id,
    max_input_tokens: traits.contextWindow,
    max_tokens: traits.maxOutputTokens,
    capabilities: {
      image_input: { supported: vision },
      thinking: {
        supported: thinking !== 'none',
        types: {
          adaptive: { supported: thinking === 'adaptive' },
          enabled: { supported: thinking === 'budgeted' },
          disabled: { supported: traits.thinkingOff === 'disabled' },
          between_tools: { supported: traits.thinkingOff === 'between_tools' },
        },
      },
    },
  }
}

function ollamaModel(traits: Traits): object {
  const has = {
    completion: true,
    tools: traits.tools,
    vision: traits.vision,
    thinking: traits.thinking !== 'none',
  }
  return {
    capabilities: Object.entries(has).flatMap(([name, present]) => (present ? [name] : [])),
    model_info: { 'general.architecture': 'scripted', 'scripted.context_length': traits.contextWindow },
  }
}

/** What the services say about their models, or undefined for a route that none has. */
export function describe(
  route: string,
  asked: unknown,
  forAnthropic: boolean,
  traits: Traits,
): object | undefined {
  if (route === 'GET /api/tags') return { models: traits.models.map((name) => ({ name, model: name })) }
  if (route === 'POST /api/show') {
    demandModel(asked, traits)
    return ollamaModel(traits)
  }
  if (route === 'GET /v1/models') {
    return forAnthropic
      ? { data: traits.models.map((id) => anthropicModel(id, traits)), has_more: false }
      : { object: 'list', data: traits.models.map((id) => ({ id, object: 'model' })) }
  }
  const id = traits.models.find((name) => route === `GET /v1/models/${name}`)
  return id && traits.describesModels ? anthropicModel(id, traits) : undefined
}

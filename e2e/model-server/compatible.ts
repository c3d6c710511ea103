import type { Traits } from './types'

type Routes = Record<string, object>

const list = (data: object[]) => ({ object: 'list', data })
const namesOf = (has: Record<string, boolean>) => Object.keys(has).filter((name) => has[name])
/** What the model was trained on, which is more than it is loaded with. */
const trained = ({ contextWindow }: Traits) => contextWindow * 4

function props(traits: Traits): object {
  return {
    default_generation_settings: { n_ctx: traits.contextWindow },
    modalities: { vision: traits.vision, audio: false },
    chat_template:
      traits.thinking === 'none' ? '{{ messages }}' : '{% if enable_thinking %}<think>{% endif %}',
    chat_template_caps: { supports_tools: traits.tools, supports_tool_calls: traits.tools },
    build_info: 'b1-scripted',
  }
}

function llamaCpp(traits: Traits): Routes {
  const meta = { n_ctx_train: trained(traits) }
  return {
    'GET /v1/models': list(traits.models.map((id) => ({ id, owned_by: 'llamacpp', meta }))),
    'GET /props': props(traits),
  }
}

function llamaCppRouter(traits: Traits, model: string | null): Routes {
  const status = { value: traits.loaded ? 'loaded' : 'unloaded' }
  return {
    'GET /v1/models': list(traits.models.map((id) => ({ id, owned_by: 'llamacpp', status }))),
    'GET /props': model ? props(traits) : { role: 'router', default_generation_settings: { n_ctx: 0 } },
  }
}

function lmStudio(traits: Traits): Routes {
  const models = traits.models.map((key) => ({
    type: 'llm',
    key,
    max_context_length: trained(traits),
    loaded_instances: traits.loaded ? [{ id: key, config: { context_length: traits.contextWindow } }] : [],
    capabilities: {
      vision: traits.vision,
      trained_for_tool_use: traits.tools,
      ...(traits.thinking !== 'none' && { reasoning: { allowed_options: ['off', 'on'], default: 'on' } }),
    },
  }))
  return { 'GET /api/v1/models': { models } }
}

function vllm({ models, contextWindow }: Traits): Routes {
  const data = models.map((id) => ({ id, owned_by: 'vllm', max_model_len: contextWindow }))
  return { 'GET /v1/models': list(data) }
}

function openRouter(traits: Traits): Routes {
  const data = traits.models.map((id) => ({
    id,
    context_length: traits.contextWindow,
    architecture: { input_modalities: namesOf({ text: true, image: traits.vision }) },
    supported_parameters: namesOf({
      max_tokens: true,
      tools: traits.tools,
      reasoning: traits.thinking !== 'none',
    }),
    pricing: { prompt: '0.000003', completion: '0.000015', input_cache_read: '0.0000003' },
  }))
  return { 'GET /v1/models': { data } }
}

/** The routes on which each compatible server describes its models. `model` is the query's. */
export const COMPATIBLE: Record<
  NonNullable<Traits['describesAs']>,
  (traits: Traits, model: string | null) => Routes
> = {
  'llama.cpp': llamaCpp,
  'llama.cpp-router': llamaCppRouter,
  'lm-studio': lmStudio,
  vllm,
  openrouter: openRouter,
}

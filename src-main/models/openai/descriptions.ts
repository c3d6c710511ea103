import { z } from 'zod'
import type { Price } from '@shared/settings'
import type { Reported } from '../provider'

export interface Description extends Reported {
  /** The software that serves the model, where it shows. */
  server?: 'llama.cpp' | 'lm-studio' | 'ollama' | 'vllm' | 'openrouter'
  /** The chat template takes a `reasoning_effort`. */
  gradedTemplate?: boolean
  /** Only words in the prompt can turn the model's thinking off. */
  softSwitch?: boolean
}

/** One odd field does not spoil the rest. */
const maybe = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined)
const size = maybe(z.number().int().positive())
const flag = maybe(z.boolean())
const text = maybe(z.string())
const names = maybe(z.array(z.string()).min(1))

function listIn(document: unknown, key: string): unknown[] | undefined {
  if (Array.isArray(document)) return document
  return z.object({ [key]: z.array(z.unknown()) }).safeParse(document).data?.[key]
}

function entriesOf<Entry>(list: unknown[] | undefined, schema: z.ZodType<Entry>): Entry[] {
  return (list ?? []).flatMap((entry) => schema.safeParse(entry).data ?? [])
}

// A string is for one token. Servers that give a number differ in its unit.
const perMillion = maybe(
  z
    .string()
    .min(1)
    .transform((dollars) => Number((Number(dollars) * 1e6).toPrecision(12)))
    .pipe(z.number().min(0)),
)
const Pricing = z
  .object({
    prompt: perMillion,
    completion: perMillion,
    input_cache_read: perMillion,
    input_cache_write: perMillion,
  })
  .transform(({ prompt, completion, input_cache_read, input_cache_write }): Price | undefined =>
    prompt === undefined || completion === undefined
      ? undefined
      : { input: prompt, output: completion, cache_read: input_cache_read, cache_write: input_cache_write },
  )
const Named = z.looseObject({ id: z.string(), aliases: names })
const Listed = z.object({
  max_model_len: size,
  context_length: size,
  context_window: size,
  max_context_length: size,
  loaded_context_length: size,
  architecture: maybe(z.object({ input_modalities: names })),
  supported_parameters: names,
  capabilities: maybe(z.object({ function_calling: flag, vision: flag, reasoning: flag })),
  pricing: maybe(Pricing),
})

/** The list at /models, with the fields of vLLM, OpenRouter, Groq and Mistral. */
export function readModelList(document: unknown, model: string): Description | undefined {
  const entries = entriesOf(listIn(document, 'data'), Named)
  const entry =
    entries.find(({ id }) => id === model) ??
    // OpenRouter lists a model without these suffixes, which only choose who serves it.
    entries.find(({ id, aliases }) => aliases?.includes(model) || id === model.replace(/:(nitro|floor)$/, ''))
  const listed = Listed.safeParse(entry).data
  if (!listed) return undefined
  const { max_model_len, architecture, supported_parameters: takes, capabilities: has, pricing } = listed
  const advertised = listed.context_length ?? listed.context_window ?? listed.max_context_length
  return {
    server: max_model_len ? 'vllm' : takes && architecture ? 'openrouter' : undefined,
    context_window: max_model_len ?? listed.loaded_context_length ?? advertised,
    vision: has?.vision ?? architecture?.input_modalities?.includes('image'),
    tools: has?.function_calling ?? takes?.includes('tools'),
    thinking: has?.reasoning ?? takes?.some((name) => name.includes('reasoning')),
    price: pricing,
  }
}

const Props = z.object({
  default_generation_settings: z.object({ n_ctx: size }),
  modalities: maybe(z.object({ vision: flag })),
  chat_template: text,
  chat_template_tool_use: text,
  chat_template_caps: maybe(z.object({ supports_tools: flag, supports_tool_calls: flag })),
})

/** llama.cpp's /props. It takes tools that the chat template has no place for, and drops them without a word. */
export function readProps(document: unknown): Description | undefined {
  const props = Props.safeParse(document).data
  if (!props) return undefined
  const { chat_template: template, chat_template_caps: caps } = props
  return {
    server: 'llama.cpp',
    context_window: props.default_generation_settings.n_ctx,
    vision: props.modalities?.vision,
    tools: props.chat_template_tool_use ? true : caps?.supports_tools && caps.supports_tool_calls,
    thinking: template ? /think|reasoning/i.test(template) : undefined,
    gradedTemplate: template?.includes('reasoning_effort'),
  }
}

// The first Qwen3 models obey /no_think. Later architectures do not.
const obeysNoThink = (architecture = ''): boolean => /^qwen3(_?moe)?$/.test(architecture)

const StudioModel = z.object({
  key: z.string(),
  architecture: text,
  variants: names,
  loaded_instances: z.array(z.object({ id: z.string(), config: maybe(z.object({ context_length: size })) })),
  capabilities: maybe(z.object({ vision: flag, trained_for_tool_use: flag, reasoning: maybe(z.object({})) })),
})

/** LM Studio's /api/v1/models. A model has a context only while it is loaded, often far below its maximum. */
export function readStudio(document: unknown, model: string): Description | undefined {
  const entries = entriesOf(listIn(document, 'models'), StudioModel)
  if (entries.length === 0) return undefined
  const entry =
    entries.find(({ loaded_instances }) => loaded_instances.some(({ id }) => id === model)) ??
    entries.find(({ key, variants }) => key === model || variants?.includes(model))
  const { loaded_instances: loaded = [], capabilities: has, architecture } = entry ?? {}
  return {
    server: 'lm-studio',
    context_window: (loaded.find(({ id }) => id === model) ?? loaded[0])?.config?.context_length,
    vision: has?.vision,
    tools: has?.trained_for_tool_use,
    thinking: has?.reasoning && true,
    softSwitch: !has?.reasoning && obeysNoThink(architecture),
  }
}

const OldStudioModel = z.object({
  id: z.string(),
  state: z.string(),
  type: text,
  arch: text,
  loaded_context_length: size,
  capabilities: names,
})

/** /api/v0/models, of LM Studio before 0.4. */
export function readOldStudio(document: unknown, model: string): Description | undefined {
  const entry = entriesOf(listIn(document, 'data'), OldStudioModel).find(({ id }) => id === model)
  return (
    entry && {
      server: 'lm-studio',
      context_window: entry.loaded_context_length,
      vision: entry.type ? entry.type === 'vlm' : undefined,
      tools: entry.capabilities?.includes('tool_use'),
      softSwitch: obeysNoThink(entry.arch),
    }
  )
}

const Running = z.object({ name: z.string(), context_length: size })

/** Ollama's /api/ps. Its compatible API cannot set the context, and drops the start of a prompt that exceeds it. */
export function readRunning(document: unknown, model: string): Description | undefined {
  const list = listIn(document, 'models')
  const entry = entriesOf(list, Running).find(({ name }) => name === model || name === `${model}:latest`)
  return list && { server: 'ollama', context_window: entry?.context_length }
}

import { z } from 'zod'
import { entriesOf, flag, listIn, maybe, names, size, text } from './description'
import type { Description } from './description'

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

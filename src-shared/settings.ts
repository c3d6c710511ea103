import { z } from 'zod'
import { WebUrl } from './operation'
import { PermissionMode } from './permissions'

export const Provider = z.enum(['anthropic', 'openai', 'ollama', 'builtin'])
export type Provider = z.infer<typeof Provider>

export const Role = z.enum(['planner', 'executor', 'verifier', 'extractor'])
export type Role = z.infer<typeof Role>

export const Thinking = z.enum(['off', 'on', 'high'])
export type Thinking = z.infer<typeof Thinking>

const Dollars = z.number().min(0, 'Expected 0 or more')

/** In US dollars for a million tokens. Cached tokens cost as `input` unless they have a price. */
export const Price = z.object({
  input: Dollars,
  output: Dollars,
  cache_read: Dollars.optional(),
  cache_write: Dollars.optional(),
})
export type Price = z.infer<typeof Price>

/** In US dollars. A turn stops before the next request once one is reached. */
export const SpendingLimit = z.object({
  per_turn: z.number().positive().optional(),
  per_session: z.number().positive().optional(),
})
export type SpendingLimit = z.infer<typeof SpendingLimit>

/** One entry under `models` in config.yaml. */
export const ModelConfig = z.object({
  provider: Provider,
  model: z.string().trim().min(1),
  base_url: WebUrl.optional(),
  api_key_env: z.string().min(1).optional(),
  headers: z.record(z.string(), z.string()).optional(),
  api: z.enum(['chat', 'responses']).optional(),
  context_window: z.number().int().positive().optional(),
  max_output_tokens: z.number().int().positive().optional(),
  vision: z.boolean().optional(),
  /** False: the model writes its calls as text. */
  tools: z.boolean().optional(),
  /** What a session starts with. */
  thinking: Thinking.optional(),
  price: Price.optional(),
  tier: z.literal([1, 2, 3]).optional(),
  roles: z.array(Role).optional(),
})
export type ModelConfig = z.infer<typeof ModelConfig>

/** Headers may hold secrets, so they stay in the file: a client neither sees nor sets them. */
export const ModelSettings = ModelConfig.omit({ headers: true })
export type ModelSettings = z.infer<typeof ModelSettings>

/** What a model can do: by its server's word, else by the config's. Undefined where neither says. */
export const ModelFacts = z.object({
  context_window: z.number().optional(),
  vision: z.boolean().optional(),
  tools: z.boolean().optional(),
  thinking: z.boolean().optional(),
  price: Price.optional(),
  /** Those of the above that did not come from the config. */
  reported: z.array(z.enum(['context_window', 'vision', 'tools', 'thinking', 'price'])),
})
export type ModelFacts = z.infer<typeof ModelFacts>

export const ModelName = z.string().trim().min(1).max(100)

export const KeyStorage = z.enum(['keychain', 'file'])
export type KeyStorage = z.infer<typeof KeyStorage>

export const ModelEntry = z.object({
  name: z.string(),
  settings: ModelSettings,
  /** Where its key is. The key itself never leaves the engine. */
  key: z.enum(['keychain', 'file', 'environment', 'none']),
})
export type ModelEntry = z.infer<typeof ModelEntry>

export const Settings = z.object({
  config_path: z.string(),
  /** Why the config cannot be used, with file, line and key. */
  problem: z.string().nullable(),
  warnings: z.array(z.string()),
  models: z.array(ModelEntry),
  default_model: z.string().nullable(),
  permission_mode: PermissionMode,
  spending_limit: SpendingLimit,
})
export type Settings = z.infer<typeof Settings>

export const ModelTest = z.object({
  ok: z.boolean(),
  /** In order: the server answers, the model calls a tool, the model uses the result. Ends at a failure. */
  checks: z.array(z.object({ label: z.string(), ok: z.boolean(), detail: z.string() })),
})
export type ModelTest = z.infer<typeof ModelTest>

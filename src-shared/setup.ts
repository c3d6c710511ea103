import { z } from 'zod'
import { Download } from './downloads'
import { operation } from './operation'
import { ModelName } from './settings'
import { VendorId } from './vendors'

export const ServerId = z.enum(['ollama', 'lm-studio', 'llama.cpp'])
export type ServerId = z.infer<typeof ServerId>

export const SourceId = z.enum([...ServerId.options, ...VendorId.options])
export type SourceId = z.infer<typeof SourceId>

/** Where messages and the content of files go. Null: they stay on this computer. */
export const Recipient = z.object({ host: z.string(), company: z.string().optional() }).nullable()
export type Recipient = z.infer<typeof Recipient>

export const FoundModel = z.object({
  /** The server's name for it. */
  id: z.string(),
  recipient: Recipient,
  bytes: z.number().optional(),
  /** Undefined where the server does not say. */
  tools: z.boolean().optional(),
  /** Its name in the config, if it is there. */
  saved_as: z.string().optional(),
})
export type FoundModel = z.infer<typeof FoundModel>

export const PullOffer = z.object({
  /** For `setup.pull`. */
  model: z.string(),
  bytes: z.number(),
  /** The memory that a computer needs to run it well. */
  needs_bytes: z.number(),
  too_large: z.boolean(),
  /** The best that fits this computer. One at most. */
  recommended: z.boolean(),
})
export type PullOffer = z.infer<typeof PullOffer>

/** A running server, or a vendor whose key is at hand. */
export const Source = z.object({
  id: SourceId,
  label: z.string(),
  url: z.string(),
  recipient: Recipient,
  /** The variable that holds the key. */
  key_variable: z.string().optional(),
  /** Those that can chat, the most suitable first. */
  models: z.array(FoundModel),
  /** What Ollama could fetch and does not have yet. */
  offers: z.array(PullOffer),
  /** Why it cannot be used as it is, and the fix. */
  problem: z.string().nullable(),
})
export type Source = z.infer<typeof Source>

const ModelId = z.string().trim().min(1).max(1000)
const PastedKey = z.string().trim().min(1).max(10_000)

export const setupOperations = {
  /** Looks for local servers and for keys in the environment. `only: servers` waits for no vendor. */
  'setup.detect': operation(
    'GET /setup',
    z.object({ only: z.enum(['servers', 'keys']).optional() }),
    z.object({ sources: z.array(Source) }),
  ),
  /** Asks a vendor which models a key can use. Nothing is saved. */
  'setup.check_key': operation('POST /setup/key', z.object({ vendor: VendorId, api_key: PastedKey }), Source),
  /** Makes a source's model the default. It is added to the config unless it is there. */
  'setup.use': operation(
    'POST /setup/use',
    z.object({ source: SourceId, model: ModelId, api_key: PastedKey.optional() }),
    z.object({ name: ModelName }),
  ),
  /** Has Ollama fetch a model, then adds it to the config. */
  'setup.pull': operation('POST /setup/pull', z.object({ model: ModelId }), Download),
}

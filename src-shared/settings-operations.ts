import { z } from 'zod'
import { Empty, MaybeInWorkspace, operation, Path } from './operation'
import { PermissionMode } from './permissions'
import {
  KeyStorage,
  ModelEntry,
  ModelFacts,
  ModelName,
  ModelSettings,
  ModelTest,
  Settings,
  SpendingLimit,
} from './settings'

/** Without `api_key`, the key saved for `name` is used, provided that it was saved for the same server. */
const ModelDraft = z.object({
  name: ModelName.optional(),
  settings: ModelSettings,
  api_key: z.string().trim().min(1).max(10_000).optional(),
})

export const settingsOperations = {
  /** With a `workspace` that is trusted, its own config counts too. */
  'settings.get': operation('GET /settings', MaybeInWorkspace, Settings),
  'settings.update': operation(
    'PATCH /settings',
    z.object({
      default_model: ModelName.optional(),
      permission_mode: PermissionMode.optional(),
      /** Replaces both limits. */
      spending_limit: SpendingLimit.optional(),
    }),
    Settings,
  ),
  /** Where a new key would go. `location` names the keychain or the file. */
  'settings.key_storage': operation(
    'GET /settings/key-storage',
    Empty,
    z.object({ storage: KeyStorage, location: z.string() }),
  ),
  /** From the config alone: no server is asked. */
  'models.list': operation(
    'GET /models',
    MaybeInWorkspace,
    z.object({ items: z.array(ModelEntry.extend({ id: z.string(), default: z.boolean() })) }),
  ),
  'models.save': operation('PUT /models/:name', ModelDraft.required({ name: true }), Settings),
  'models.remove': operation('DELETE /models/:name', z.object({ name: ModelName }), Settings),
  'models.test': operation('POST /models/test', ModelDraft, ModelTest),
  /** Asks the server, and never the model, so it costs nothing. */
  'models.facts': operation(
    'GET /models/:name/facts',
    z.object({ name: ModelName, workspace: Path.optional() }),
    ModelFacts,
  ),
  /** The model ids that a server offers. */
  'models.discover': operation(
    'POST /models/discover',
    ModelDraft.extend({ settings: ModelSettings.omit({ model: true }) }),
    z.object({ models: z.array(z.string()) }),
  ),
}

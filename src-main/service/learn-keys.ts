import type { Session } from '@shared/sessions'
import type { WorkspaceConfig } from './configs'
import type { Engine } from './engine'
import { TurnModels } from './turns/models'

interface Scope {
  session: Pick<Session, 'workspace' | 'model'>
  setup: WorkspaceConfig
  models: TurnModels
}

/** Before a message is stored. Only one that may hold a key waits for the keychain, whose faults come again. */
export async function learnKeys(
  engine: Engine,
  { session, setup, models }: Scope,
  message: string,
): Promise<void> {
  const mayHoldKey = /[\w-]{20}/.test(message)
  await Promise.allSettled([engine.models.learnKeys(setup.config), mayHoldKey && models.open(session)])
}

/** For text that no turn stores: this process may not know yet which keys to hide. The default model is the config's. */
export async function learnKeysOutsideTurn(
  engine: Engine,
  { workspace, model }: { workspace: string; model?: string },
  text: string,
): Promise<void> {
  const setup = await engine.configs.load(workspace)
  const session = { workspace, model: model ?? setup.config.default_model ?? '' }
  await learnKeys(engine, { session, setup, models: new TurnModels(engine, engine.closing) }, text)
}

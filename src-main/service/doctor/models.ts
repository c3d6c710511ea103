import type { Diagnosis, ModelReport } from '@shared/doctor'
import { type ModelConfig, type ModelFacts, type ModelTest, Role } from '@shared/settings'
import type { Recipient } from '@shared/setup'
import { counted } from '@shared/words'
import type { Config } from '../../config/config'
import { hideKeysIn } from '../../known-keys'
import { settingAndPlace } from '../../models/advice'
import { baseUrl } from '../../models/endpoint'
import type { Connection } from '../../models/model'
import { hasRole, modelForRole } from '../../models/routing'
import { testModel } from '../../models/test-model'
import { oneAtATime } from '../../one-at-a-time'
import { withTimeLimit } from '../../time-limit'
import { flatten } from '../../workspace/lines'
import type { Engine } from '../engine'
import { chooseModel } from '../model-access'
import { recipientAt } from '../setup/addresses'
import { ollamaRecipient } from '../setup/server-models'
import { failed, inTime, ok, together, warning } from './diagnosis'
import { type Answer, askServer, isSameModel, LIMIT_S } from './server'
import { KEYCHAIN_IS_SILENT, KEYCHAIN_S } from './storage'

const SMALLEST_CONTEXT = 8192
const TEST_LIMIT_S = 300

type Access = Pick<Engine, 'models' | 'closing'>
type Tried = Pick<ModelReport, 'status' | 'detail' | 'facts' | 'key' | 'test'>

export async function reportModels(
  access: Access,
  config: Config,
  { model: only, test = false }: { model?: string; test?: boolean },
): Promise<ModelReport[]> {
  const chosen = only === undefined ? config.models : { [only]: chooseModel(config, only).config }
  const reports = Object.entries(chosen).map(async ([name, entry]): Promise<ModelReport> => {
    const isBuiltIn = entry.provider === 'builtin'
    const current = config.default_model ?? name
    const recipient = recipientOf(access, name, entry)
    const tried = await tryModel(access, name, entry, test).catch((error: unknown): Tried => ({
      ...failed(error),
      key: 'none',
      facts: null,
    }))
    return {
      id: name,
      provider: entry.provider,
      model: entry.model,
      url: isBuiltIn ? null : baseUrl(entry),
      recipient: await recipient,
      default: name === config.default_model,
      tier: entry.tier ?? null,
      roles: Role.options.filter((role) => hasRole(entry, role)),
      serves: Role.options.filter((role) => modelForRole(config.models, role, current) === name),
      ...tried,
    }
  })
  return hideKeysIn(await Promise.all(reports))
}

/** Ollama on this computer passes its cloud models on. Its own list needs no key. */
async function recipientOf(
  { models, closing }: Access,
  name: string,
  config: ModelConfig,
): Promise<Recipient> {
  if (config.provider !== 'ollama') return config.provider === 'builtin' ? null : recipientAt(config)
  const connection = { name, config, apiKey: undefined, fetch: models.fetch }
  return ollamaRecipient(connection, withTimeLimit(closing, LIMIT_S * 1000), (listed) =>
    isSameModel(listed, config.model, true),
  )
}

async function tryModel(access: Access, name: string, entry: ModelConfig, test: boolean): Promise<Tried> {
  const { models, closing } = access
  const key = await models.keyPlace(name, entry)
  const connection = await inTime(KEYCHAIN_S, models.connect(name, entry), KEYCHAIN_IS_SILENT)
  const model = await models.modelFor(name, entry)
  const { diagnosis, facts }: Answer =
    entry.provider === 'builtin'
      ? {
          facts: await model.facts(closing),
          diagnosis: ok(`${entry.model} is ready for the built-in runner`),
        }
      : await askServer(connection, model, closing)
  const notes = facts ? shortcomings(connection, facts) : []
  if (!test) return { ...together([diagnosis, ...notes]), facts, key }

  // Two local models at once may not fit in memory.
  const run = (): Promise<ModelTest> => testModel(connection, withTimeLimit(closing, TEST_LIMIT_S * 1000))
  const result = await (entry.provider !== 'builtin' && recipientAt(entry)
    ? run()
    : oneAtATime('local model tests', run))
  const fault = result.checks.find((check) => !check.ok)
  const verdict = fault ? failed(flatten(fault.detail)) : ok('It answered, called a tool and used the result')
  return { ...together([verdict, ...notes]), facts, key, test: result }
}

function shortcomings(connection: Connection, { context_window, tools, reported }: ModelFacts): Diagnosis[] {
  const { config, apiKey } = connection
  const setting = settingAndPlace(connection, 'context_window')
  const isServers = reported.includes('context_window') && config.provider === 'openai'
  const enlarge = isServers ? 'Load the model on the server with a larger one' : `Raise ${setting}`
  return [
    context_window === undefined &&
      `The size of its context is unknown, so Loom cannot plan for it. Set ${setting}.`,
    context_window !== undefined &&
      context_window < SMALLEST_CONTEXT &&
      `Its context of ${counted(context_window, 'token')} is too small: Loom needs ${counted(SMALLEST_CONTEXT, 'token')}. ${enlarge}, or choose another model.`,
    tools === false &&
      config.provider !== 'builtin' &&
      'It has no tool support, so it writes its calls as text, which is less reliable. A model with tool support does better.',
    config.api_key_env !== undefined &&
      !apiKey &&
      `The variable that ${settingAndPlace(connection, 'api_key_env')} names is not set, so no key is sent. Set it, or remove that setting.`,
  ].flatMap((note) => (note ? [warning(note)] : []))
}

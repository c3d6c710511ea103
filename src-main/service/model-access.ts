import type { ModelConfig, ModelEntry } from '@shared/settings'
import { TOUR_MODEL } from '@shared/tour'
import type { Config } from '../config/config'
import type { Keys } from '../config/keys'
import { LoomError } from '../errors'
import { rememberKey } from '../known-keys'
import { createModel } from '../models/create-model'
import { defaultKeyVariable } from '../models/endpoint'
import type { Connection, Model } from '../models/model'
import type { PlainFetch } from '../network/plain'
import type { Runner } from '../runner/runner'
import { loginEnvironment } from '../shell/environment'

/** No server stands behind the tour's script. */
const TOUR_ENTRY: ModelConfig = { provider: 'builtin', model: TOUR_MODEL }

/** Joins a model's config to its key and to the network. */
export class ModelAccess {
  readonly keys: Keys
  readonly fetch: PlainFetch
  private readonly made = new Map<string, { signature: string; model: Model }>()
  private readonly home: string
  private runner: Promise<Runner> | undefined

  constructor(home: string, keys: Keys, fetcher: PlainFetch) {
    this.home = home
    this.keys = keys
    this.fetch = fetcher
  }

  async close(): Promise<void> {
    await (await this.runner)?.close()
  }

  async connect(name: string, config: ModelConfig, givenKey?: string): Promise<Connection> {
    if (config.provider === 'builtin') {
      this.runner ??= import('../runner/runner').then(({ Runner }) => new Runner(this.home))
      return { name, config, apiKey: undefined, fetch: this.fetch, runner: await this.runner }
    }
    const apiKey =
      givenKey ?? (await this.keys.get(name, serverOf(config))) ?? (await keyFromEnvironment(config))
    rememberKey(apiKey)
    return { name, config, apiKey, fetch: this.fetch }
  }

  /** Learns the keys to hide, as far as that needs no keychain and no login shell. `connect` learns the rest. */
  async learnKeys(config: Config): Promise<void> {
    for (const variable of [...keyVariables(config), 'LOOM_TOKEN']) rememberKey(process.env[variable])
    for (const [name, model] of Object.entries(config.models)) {
      for (const [header, value] of Object.entries(model.headers ?? {})) {
        if (/auth|key|token|secret|cookie/i.test(header)) rememberKey(value.replace(/^(Bearer|Basic) +/i, ''))
      }
      const server = serverOf(model)
      if ((await this.keys.where(name, server)) === 'file') rememberKey(await this.keys.get(name, server))
    }
  }

  /** A model remembers what it has learnt of its server, so it is kept until its settings change. */
  async modelFor(name: string, config: ModelConfig): Promise<Model> {
    if (config === TOUR_ENTRY) return (await import('./tour/script')).tourScript
    const connection = await this.connect(name, config)
    const signature = JSON.stringify([config, connection.apiKey])
    const earlier = this.made.get(name)
    const model = earlier?.signature === signature ? earlier.model : createModel(connection)
    this.made.set(name, { signature, model })
    return model
  }

  async keyPlace(name: string, config: ModelConfig): Promise<ModelEntry['key']> {
    const saved = await this.keys.where(name, serverOf(config))
    return saved ?? ((await keyFromEnvironment(config)) ? 'environment' : 'none')
  }
}

/** The environment variables that hold Loom's keys. */
export function keyVariables({ models, web }: Config): string[] {
  const ofModels = Object.values(models).flatMap(
    (model) => model.api_key_env ?? defaultKeyVariable(model) ?? [],
  )
  return [...ofModels, web.search_key_env, 'HF_TOKEN']
}

/** A saved key and saved headers go only to the server that they were saved for. */
export function serverOf({ provider, base_url }: Pick<ModelConfig, 'provider' | 'base_url'>): string {
  return base_url === undefined ? provider : `${provider} ${new URL(base_url).origin}`
}

/** The named model, else the default. */
export function chooseModel(config: Config, wanted?: string): { name: string; config: ModelConfig } {
  const name = wanted ?? config.default_model
  if (name === undefined) {
    throw new LoomError(
      'bad_config',
      'No model is set up yet. Add one in Settings, or under "models" in config.yaml.',
    )
  }
  const model = config.models[name]
  if (model) return { name, config: model }
  throw noSuchModel(name, Object.keys(config.models))
}

/** For the name that a session has stored. That may be the tour's script, which `chooseModel` gives to nobody. */
export function sessionModel(config: Config, name: string): ModelConfig {
  return name === TOUR_MODEL && !config.models[name] ? TOUR_ENTRY : chooseModel(config, name).config
}

export function noSuchModel(name: string, names: string[]): LoomError {
  const wayOut = names.length > 0 ? `Choose one of: ${names.join(', ')}.` : 'Add it in Settings.'
  return new LoomError('bad_config', `config.yaml has no model named "${name}". ${wayOut}`)
}

async function keyFromEnvironment(config: ModelConfig): Promise<string | undefined> {
  const variable = config.api_key_env ?? defaultKeyVariable(config)
  if (variable === undefined) return undefined
  return (process.env[variable] ?? (await loginEnvironment())[variable])?.trim() || undefined
}

import type { ModelSettings } from '@shared/settings'
import { type Config, loadConfig } from '../../config/config'
import { saveModel } from '../../config/edit-config'
import { baseUrl } from '../../models/endpoint'
import { oneAtATime } from '../../one-at-a-time'
import type { Engine } from '../engine'
import { serverOf } from '../model-access'
import { isThisComputer } from './addresses'

/** The same for every way to write one model of one server. */
function identityOf(settings: ModelSettings): string {
  const url = new URL(baseUrl(settings))
  if (isThisComputer(url)) url.hostname = 'localhost'
  const model =
    settings.provider === 'ollama' ? settings.model.toLowerCase().replace(/:latest$/, '') : settings.model
  return `${settings.provider} ${url.href} ${model}`
}

export function savedName({ models }: Pick<Config, 'models'>, wanted: ModelSettings): string | undefined {
  const identity = identityOf(wanted)
  return Object.entries(models).find(([, saved]) => identityOf(saved) === identity)?.[0]
}

/** A short name that needs no quotes in a command. */
export function freeName({ models }: Pick<Config, 'models'>, model: string): string {
  const bare = (model.split(/[\\/]/).at(-1) ?? '').replace(/(:latest|\.gguf)$/i, '')
  const stem =
    bare
      .replace(/[^\p{L}\p{N}._]+/gu, '-')
      .slice(0, 60)
      .replace(/^-|-$/g, '') || 'model'
  let name = stem
  for (let number = 2; Object.hasOwn(models, name); number++) name = `${stem}-${number}`
  return name
}

/** Adds a model to the config unless it is there, and gives its name. An entry that is there keeps its settings. */
export function addModel(
  { home, models }: Pick<Engine, 'home' | 'models'>,
  wanted: ModelSettings,
  pastedKey?: string,
): Promise<string> {
  return oneAtATime(`add a model to ${home}`, async () => {
    const { config } = await loadConfig(home)
    const name = savedName(config, wanted) ?? freeName(config, wanted.model)
    const saved = config.models[name]
    if (pastedKey) await models.keys.set(name, serverOf(saved ?? wanted), pastedKey)
    // A key that outlived an earlier entry of this name would win over the environment's.
    else if (!saved) await models.keys.remove(name)

    if (!saved) await saveModel(home, name, pastedKey ? { ...wanted, api_key_env: undefined } : wanted)
    else if (
      (await models.keyPlace(name, saved)) === 'none' &&
      (await models.keyPlace(name, wanted)) === 'environment'
    )
      await saveModel(home, name, { ...saved, api_key_env: wanted.api_key_env })
    return name
  })
}

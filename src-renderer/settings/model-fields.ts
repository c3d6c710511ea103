import type { ModelEntry, ModelSettings } from '@shared/settings'
import { type Preset, presetOf } from './presets'

/** The model form, as typed. */
export interface ModelFields {
  preset: Preset
  name: string
  baseUrl: string
  model: string
  apiKey: string
  keyVariable: string
  contextWindow: string
  api: ModelSettings['api']
}

export function blankFields(preset: Preset): ModelFields {
  const { baseUrl } = preset
  return {
    preset,
    baseUrl,
    name: '',
    model: '',
    apiKey: '',
    keyVariable: '',
    contextWindow: '',
    api: undefined,
  }
}

export function fieldsOf({ name, settings }: ModelEntry): ModelFields {
  return {
    preset: presetOf(settings),
    name,
    baseUrl: settings.base_url ?? '',
    model: settings.model,
    apiKey: '',
    keyVariable: settings.api_key_env ?? '',
    contextWindow: settings.context_window?.toString() ?? '',
    api: settings.api,
  }
}

export function nameOf({ name, model }: ModelFields): string {
  return name.trim() || model.trim()
}

/** Settings that the form does not show are carried over from `saved`. Throws what the user must fix. */
export function toSettings(fields: ModelFields, saved?: ModelSettings): ModelSettings {
  const baseUrl = fields.baseUrl.trim()
  if (baseUrl === '' ? !fields.preset.defaultUrl : !/^https?:\/\/\S+$/i.test(baseUrl)) {
    throw new Error('Enter the server’s URL, starting with http:// or https://.')
  }
  const tokens = fields.contextWindow.replace(/[\s,_]/g, '')
  if (!/^([1-9]\d{0,9})?$/.test(tokens))
    throw new Error('The context window is a number of tokens, such as 32768.')
  return {
    ...saved,
    provider: fields.preset.provider,
    model: fields.model.trim(),
    base_url: baseUrl || undefined,
    api_key_env: fields.keyVariable.trim() || undefined,
    context_window: tokens === '' ? undefined : Number(tokens),
    api: fields.api,
  }
}

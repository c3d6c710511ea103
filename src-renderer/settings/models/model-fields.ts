import type { ModelEntry, ModelSettings, Price } from '@shared/settings'
import { readDollars } from '../dollars'
import { type Preset, presetOf } from './presets'

/** What is picked and not typed, and so needs no reading. */
type Picks = Pick<ModelSettings, 'api' | 'tier' | 'roles' | 'thinking' | 'vision' | 'tools'>

/** The model form, as typed. */
export interface ModelFields extends Picks {
  preset: Preset
  name: string
  baseUrl: string
  model: string
  apiKey: string
  keyVariable: string
  contextWindow: string
  price: Partial<Record<keyof Price, string>>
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
    price: {},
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
    price: Object.fromEntries(Object.entries(settings.price ?? {}).map(([key, sum]) => [key, `${sum}`])),
    ...picksOf(settings),
  }
}

export function nameOf({ name, model }: ModelFields): string {
  return name.trim() || model.trim()
}

/** Settings that the form does not show are carried over from `saved`. Throws what the user must fix. */
export function toSettings(fields: ModelFields, saved?: ModelSettings): ModelSettings {
  const baseUrl = fields.baseUrl.trim()
  const needsUrl = !fields.preset.defaultUrl && fields.preset.provider !== 'builtin'
  if (baseUrl === '' ? needsUrl : !/^https?:\/\/\S+$/i.test(baseUrl)) {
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
    price: readPrice(fields.price),
    ...picksOf(fields),
  }
}

function picksOf({ api, tier, roles, thinking, vision, tools }: Picks): Picks {
  return { api, tier, roles, thinking, vision, tools }
}

function readPrice(typed: ModelFields['price']): Price | undefined {
  const read = (key: keyof Price): number | undefined => readDollars(typed[key] ?? '', 'A price')
  const [input, output] = [read('input'), read('output')]
  const cache = { cache_read: read('cache_read'), cache_write: read('cache_write') }
  if (input !== undefined && output !== undefined) return { input, output, ...cache }
  if ((input ?? output ?? cache.cache_read ?? cache.cache_write) === undefined) return undefined
  throw new Error('Enter a price for both input and output, or leave all prices empty.')
}

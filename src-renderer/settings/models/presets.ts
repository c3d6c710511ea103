import type { ModelSettings, Provider } from '@shared/settings'
import { VendorId, VENDORS } from '@shared/vendors'

export interface Preset {
  label: string
  provider: Provider
  /** Empty where the provider's own address is meant, or where the user must give one. */
  baseUrl: string
  /** What an empty address stands for. */
  defaultUrl?: string
  needsKey?: boolean
}

function presetOfVendor(id: VendorId): Preset {
  const { label, url } = VENDORS[id]
  return id === 'anthropic' || id === 'openai'
    ? { label, provider: id, baseUrl: '', defaultUrl: url, needsKey: true }
    : { label, provider: 'openai', baseUrl: url, needsKey: true }
}

export const ANTHROPIC = presetOfVendor('anthropic')
const OLLAMA: Preset = {
  label: 'Ollama',
  provider: 'ollama',
  baseUrl: '',
  defaultUrl: 'http://127.0.0.1:11434',
}
/** Not among the presets: such a model is added together with its download. */
const BUILTIN: Preset = { label: 'Run by Loom', provider: 'builtin', baseUrl: '' }
const ANY_URL: Preset = { label: 'Any URL', provider: 'openai', baseUrl: '' }

export const PRESETS: Preset[] = [
  ANTHROPIC,
  ...VendorId.exclude(['anthropic']).options.map(presetOfVendor),
  OLLAMA,
  { label: 'LM Studio', provider: 'openai', baseUrl: 'http://127.0.0.1:1234/v1' },
  { label: 'llama.cpp', provider: 'openai', baseUrl: 'http://127.0.0.1:8080/v1' },
  { label: 'vLLM', provider: 'openai', baseUrl: 'http://127.0.0.1:8000/v1' },
  { label: 'MLX', provider: 'openai', baseUrl: 'http://127.0.0.1:8080/v1' },
  ANY_URL,
]

/** The preset that a saved model fits. Where two share an address, neither is claimed. */
export function presetOf({ provider, base_url = '' }: ModelSettings): Preset {
  if (provider !== 'openai') return { anthropic: ANTHROPIC, ollama: OLLAMA, builtin: BUILTIN }[provider]
  const fitting = PRESETS.filter(
    (preset) => preset !== ANY_URL && preset.provider === provider && preset.baseUrl === base_url,
  )
  return (fitting.length === 1 ? fitting[0] : undefined) ?? ANY_URL
}

import type { ModelConfig, Provider } from '@shared/settings'

interface Vendor {
  url: string
  keyVariable?: string
  /** What people paste after the base address. */
  surplus: RegExp
}

const VENDORS: Record<Provider, Vendor> = {
  anthropic: {
    url: 'https://api.anthropic.com',
    keyVariable: 'ANTHROPIC_API_KEY',
    surplus: /\/v1(\/messages)?$/,
  },
  openai: {
    url: 'https://api.openai.com/v1',
    keyVariable: 'OPENAI_API_KEY',
    surplus: /\/(chat\/completions|responses)$/,
  },
  // No server: the address only says that the model is on this computer.
  builtin: { url: 'builtin://localhost', surplus: /^$/ },
  ollama: { url: 'http://127.0.0.1:11434', surplus: /\/(v1|api|api\/chat)$/ },
}

type Address = Pick<ModelConfig, 'provider' | 'base_url'>

export function configuredUrl({ provider, base_url }: Address): URL {
  return new URL((provider === 'builtin' ? undefined : base_url) ?? VENDORS[provider].url)
}

/** The address that API paths are added to. It holds no password or query, so it may be shown. */
export function baseUrl(config: Address): string {
  const { protocol, host, pathname } = configuredUrl(config)
  return `${protocol}//${host}` + pathname.replace(/\/+$/, '').replace(VENDORS[config.provider].surplus, '')
}

export function isVendorHost(config: Address): boolean {
  const { protocol, host } = configuredUrl(config)
  const own = new URL(VENDORS[config.provider].url)
  return protocol === own.protocol && (host === own.host || host.endsWith(`.${own.host}`))
}

/** The variable that holds the key when the config names none. A vendor's key goes to that vendor alone. */
export function defaultKeyVariable(config: Address): string | undefined {
  return isVendorHost(config) ? VENDORS[config.provider].keyVariable : undefined
}

export function openAiApi(config: ModelConfig): 'chat' | 'responses' {
  return config.api ?? (isVendorHost(config) ? 'responses' : 'chat')
}

/** Signatures are good only where all of this is the same. */
export function originOf(config: ModelConfig): string {
  const api = config.provider === 'openai' ? openAiApi(config) : config.provider
  return `${api} ${baseUrl(config)} ${config.model}`
}

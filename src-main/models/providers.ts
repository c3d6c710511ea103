import type { Provider } from '@shared/settings'
import type { ProviderModule } from './provider'

/** Each is loaded, with its SDK, on first use. */
export const PROVIDERS: Record<Provider, () => Promise<ProviderModule>> = {
  anthropic: () => import('./anthropic/provider'),
  openai: () => import('./openai/provider'),
  builtin: () => import('./builtin/provider'),
  ollama: () => import('./ollama/provider'),
}

import type { ModelPrice } from '@pydantic/genai-prices'
import type { ModelConfig, Price } from '@shared/settings'
import { baseUrl } from './endpoint'

export interface Listing {
  price?: Price
  context_window?: number
}

/** The library's patterns also match a longer host, such as api.openai.com.example.org. */
function isOwnHost(pattern: string, address: string): boolean {
  const matched = new RegExp(`^(?:${pattern})`).exec(address)?.[0]
  if (matched === undefined) return false
  const rest = new URL(address).origin.slice(matched.length)
  return rest === '' || (matched.endsWith('.') && /^(ai|cn|com)$/.test(rest))
}

function priceOf(rates: ModelPrice): Price | undefined {
  const [input, output, cache_read, cache_write] = ['input', 'output', 'cache_read', 'cache_write'].map(
    (kind) => {
      const rate = rates[`${kind}_mtok`]
      return typeof rate === 'object' ? rate.base : rate
    },
  )
  return input === undefined || output === undefined ? undefined : { input, output, cache_read, cache_write }
}

/** What a vendor publishes about a model, from data that ships with Loom. Undefined for any other host. */
export async function vendorListing(config: ModelConfig): Promise<Listing | undefined> {
  const address = baseUrl(config)
  if (!address.startsWith('https:')) return undefined
  const { calcPrice, findProvider } = await import('@pydantic/genai-prices')
  const provider = findProvider({ providerApiUrl: address })
  if (!provider || !isOwnHost(provider.api_pattern, address)) return undefined
  const found = calcPrice({}, config.model, { providerId: provider.id })
  return {
    price: found ? priceOf(found.model_price) : undefined,
    context_window: found?.model.context_window,
  }
}

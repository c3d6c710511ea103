import type { ModelConfig, ModelFacts } from '@shared/settings'
import { ModelFacts as Facts } from '@shared/settings'
import type { Reported } from './provider'

/** The server's word counts, else the config's. But the config may ask for less, and knows the user's own price. */
export function mergeFacts(server: Reported, config: ModelConfig): ModelFacts {
  const windows = [server.context_window, config.context_window].filter((size) => size !== undefined)
  const facts = {
    context_window: windows.length > 0 ? Math.min(...windows) : undefined,
    vision: config.vision === false ? false : (server.vision ?? config.vision),
    tools: config.tools === false ? false : (server.tools ?? config.tools),
    thinking: server.thinking ?? (config.thinking === undefined ? undefined : true),
    price: config.price ?? server.price,
  }
  const reported = Facts.shape.reported.element.options.filter(
    (key) => server[key] !== undefined && server[key] === facts[key],
  )
  return { ...facts, reported }
}

import type { Engine } from '../engine'
import type { HandlersFor } from './handlers'

export function commandHandlers(_engine: Engine): HandlersFor<'commands'> {
  return {}
}

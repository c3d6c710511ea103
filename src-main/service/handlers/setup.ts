import type { Engine } from '../engine'
import type { HandlersFor } from './handlers'

export function setupHandlers(_engine: Engine): HandlersFor<'setup'> {
  return {}
}

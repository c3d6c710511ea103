import type { Engine } from '../engine'
import type { HandlersFor } from './handlers'

export function skillHandlers(_engine: Engine): HandlersFor<'skills'> {
  return {}
}

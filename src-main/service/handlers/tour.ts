import type { Engine } from '../engine'
import type { HandlersFor } from './handlers'

export function tourHandlers(_engine: Engine): HandlersFor<'tour'> {
  return {}
}

import type { Engine } from '../engine'
import type { HandlersFor } from './handlers'

export function doctorHandlers(_engine: Engine): HandlersFor<'doctor'> {
  return {}
}

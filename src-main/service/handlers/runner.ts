import type { Engine } from '../engine'
import type { HandlersFor } from './handlers'

export function runnerHandlers(_engine: Engine): HandlersFor<'runner'> {
  return {} as HandlersFor<'runner'>
}

import { LoomError } from '../../errors'
import type { Engine } from '../engine'
import type { HandlersFor } from './handlers'

const notYet = (): Promise<never> => Promise.reject(new LoomError('not_found', 'This is not built yet.'))

export function authoringHandlers(_engine: Engine): HandlersFor<'authoring'> {
  return {
    'authoring.check': notYet,
    'authoring.template': notYet,
    'authoring.create': notYet,
    'authoring.save': notYet,
    'authoring.schema': notYet,
  }
}

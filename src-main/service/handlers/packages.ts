import { LoomError } from '../../errors'
import type { Engine } from '../engine'
import type { HandlersFor } from './handlers'

const notYet = (): Promise<never> => Promise.reject(new LoomError('not_found', 'This is not built yet.'))

export function packageHandlers(_engine: Engine): HandlersFor<'packages'> {
  return {
    'packages.review': notYet,
    'packages.progress': notYet,
    'packages.install': notYet,
    'packages.discard': notYet,
    'packages.remove': notYet,
  }
}

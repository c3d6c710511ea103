import { LoomError } from '../../errors'
import type { Engine } from '../engine'
import type { Tasks } from '../tasks/tasks'
import type { HandlersFor } from './handlers'

const notYet = (): Promise<never> => Promise.reject(new LoomError('not_found', 'This is not built yet.'))

export function trialHandlers(_engine: Engine, _tasks: Tasks): HandlersFor<'trials'> {
  return {
    'trials.run': notYet,
  }
}

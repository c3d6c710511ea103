import type { Engine } from '../engine'
import type { Tasks } from '../tasks/tasks'
import type { HandlersFor } from './handlers'

export function trialHandlers(engine: Engine, tasks: Tasks): HandlersFor<'trials'> {
  return {
    'trials.run': async (request) => (await import('../processes/trials')).runTrials(engine, tasks, request),
  }
}

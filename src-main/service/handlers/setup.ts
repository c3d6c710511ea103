import type { Engine } from '../engine'
import type { HandlersFor } from './handlers'

export function setupHandlers(engine: Engine): HandlersFor<'setup'> {
  const load = (): Promise<typeof import('../setup/setup')> => import('../setup/setup')
  return {
    'setup.detect': async (input) => ({ sources: await (await load()).detect(engine, input) }),
    'setup.check_key': async (input) => (await load()).checkKey(engine, input),
    'setup.use': async (input) => ({ name: await (await load()).chooseFound(engine, input) }),
    'setup.pull': async ({ model }) => (await load()).pull(engine, model),
  }
}

import type { Engine } from '../engine'
import type { HandlersFor } from './handlers'

/** The format loads on first use. */
const authoring = (): Promise<typeof import('../processes/authoring')> => import('../processes/authoring')

export function authoringHandlers(engine: Engine): HandlersFor<'authoring'> {
  return {
    'authoring.check': async (request) => (await authoring()).check(engine, request),
    'authoring.template': async ({ name }) => ({ text: (await authoring()).templateFor(name) }),
    'authoring.create': async (request) => (await authoring()).create(engine, request),
    'authoring.save': async (request) => (await authoring()).save(engine, request),
    'authoring.schema': async () => (await authoring()).jsonSchema(),
  }
}

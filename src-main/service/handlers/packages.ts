import type { Engine } from '../engine'
import { workspaceFilter } from '../folders'
import type { Installer } from '../processes/installer'
import type { HandlersFor } from './handlers'

export function packageHandlers(engine: Engine): HandlersFor<'packages'> {
  let loaded: Promise<Installer> | undefined
  const installer = (): Promise<Installer> =>
    (loaded ??= import('../processes/installer').then(({ Installer }) => new Installer(engine)))

  return {
    'packages.review': async (request) => (await installer()).review(request),
    'packages.progress': async ({ id }) => ({ progress: (await installer()).progress(id) }),
    'packages.install': async (request) => (await installer()).install(request),
    'packages.discard': async ({ id }) => (await installer()).discard(id).then(() => ({})),
    async 'packages.remove'({ name, workspace }) {
      const { uninstall } = await import('../processes/install-removal')
      return { notes: await uninstall(engine, name, await workspaceFilter(workspace)) }
    },
  }
}

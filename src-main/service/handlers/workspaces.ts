import type { Engine } from '../engine'
import { existingFolder, listFolders, toWorkspace } from '../folders'
import type { HandlersFor } from './handlers'

export function workspaceHandlers({ store }: Engine): HandlersFor<'workspaces' | 'folders'> {
  return {
    async 'workspaces.list'(query) {
      const page = await store.workspaces.list(query)
      return { ...page, items: await Promise.all(page.items.map(toWorkspace)) }
    },
    'workspaces.open': async ({ path }) =>
      toWorkspace(await store.workspaces.touch(await existingFolder(path))),
    'folders.list': listFolders,
  }
}

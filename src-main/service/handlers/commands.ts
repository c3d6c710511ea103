import { listCommands } from '../../commands/catalog'
import { toPage } from '../../store/paging'
import type { Engine } from '../engine'
import { workspaceFilter } from '../folders'
import type { HandlersFor } from './handlers'

export function commandHandlers({ home }: Engine): HandlersFor<'commands'> {
  return {
    async 'commands.list'({ workspace, limit, cursor = '' }) {
      const { commands, problems } = await listCommands({ home, workspace: await workspaceFilter(workspace) })
      const rest = commands
        .filter(({ name }) => name > cursor)
        .map(({ template: _template, path: _path, ...shown }) => shown)
      return { ...toPage(rest, limit, ({ name }) => name), problems }
    },
  }
}

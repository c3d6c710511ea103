import { allItems } from '@shared/page'
import { existingFolder } from '../service/folders'
import type { ListOptions } from './history'
import { print, printJson } from './print'
import { table } from './terminal-text'
import { NOBODY, withService } from './with-service'

export function listSessions({ workspace, json }: ListOptions): Promise<number> {
  return withService(NOBODY, async (service) => {
    const sessions = await allItems((page) => service.call('sessions.list', { workspace, ...page }))
    // A folder that is gone may still have sessions. One with none is more likely mistyped.
    if (sessions.length === 0 && workspace !== undefined) await existingFolder(workspace)
    if (json) return printJson(sessions)
    if (sessions.length === 0) return print('No sessions yet. Start one with "loom cowork".\n')
    const rows = sessions.map((session) => [
      session.id,
      new Date(session.updated_at).toLocaleString('sv').slice(0, -3),
      String(session.turns),
      session.workspace,
      session.title,
    ])
    return print(table([['ID', 'LAST USED', 'TURNS', 'WORKSPACE', 'TITLE'], ...rows]))
  })
}

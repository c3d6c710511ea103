import { findSkills } from '../../skills/catalog'
import { readCursor, toPage } from '../../store/paging'
import type { Engine } from '../engine'
import { workspaceFilter } from '../folders'
import type { HandlersFor } from './handlers'

export function skillHandlers(engine: Engine): HandlersFor<'skills'> {
  return {
    async 'skills.list'({ workspace, limit, cursor }) {
      const { summaryOfSkill } = await import('../../processes/install/skill-review')
      const { at } = readCursor(cursor, 0)
      const skills = await findSkills({ home: engine.home, workspace: await workspaceFilter(workspace) })
      const page = toPage(skills.slice(at), limit, () => String(at + limit))
      return {
        ...page,
        items: await Promise.all(page.items.map((skill) => summaryOfSkill(skill, engine.home))),
      }
    },
    async 'skills.remove'({ name, workspace }) {
      const { uninstallSkill } = await import('../processes/install-removal')
      return { notes: await uninstallSkill(engine, name, await workspaceFilter(workspace)) }
    },
  }
}

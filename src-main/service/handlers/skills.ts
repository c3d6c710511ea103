import { findSkills } from '../../skills/catalog'
import { pageOfList } from '../../store/paging'
import type { Engine } from '../engine'
import { workspaceFilter } from '../folders'
import type { HandlersFor } from './handlers'

export function skillHandlers(engine: Engine): HandlersFor<'skills'> {
  return {
    async 'skills.list'({ workspace, ...query }) {
      const { summaryOfSkill } = await import('../../processes/install/skill-review')
      const skills = await findSkills({ home: engine.home, workspace: await workspaceFilter(workspace) })
      const page = pageOfList(skills, query)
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

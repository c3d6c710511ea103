import { allItems } from '@shared/page'
import { SKILL_FILE, type SkillSummary } from '@shared/skills'
import { displayPath } from '../../workspace/paths'
import type { ListOptions } from '../commands/options'
import { inFolder } from '../in-folder'
import { printJson, printLines } from '../print'
import { cell, tableLines } from '../terminal-text'

const NONE = [
  'There are no skills.',
  `Get some with "loom install SOURCE", or put a folder with a ${SKILL_FILE} in .agents/skills.`,
]

export function listSkills(options: ListOptions): Promise<number> {
  return inFolder(options, async (service, workspace) => {
    const skills = await allItems((page) => service.call('skills.list', { workspace, ...page }))
    if (options.json) return printJson(skills)
    if (skills.length === 0) return printLines(NONE)
    const rows = skills.map((skill) => [skill.name, placeOf(skill), useOf(skill), cell(skill.description)])
    const remarks = skills.flatMap(({ folder, problem, warnings }) =>
      [...(problem ? [problem] : []), ...warnings].map(
        (text) => `${displayPath(workspace, folder)}: ${text}`,
      ),
    )
    const table = tableLines([['NAME', 'FROM', 'USED BY', 'DESCRIPTION'], ...rows])
    return printLines(remarks.length > 0 ? [...table, '', ...remarks] : table)
  })
}

function placeOf({ source, origin }: SkillSummary): string {
  return origin ? 'installed' : source
}

function useOf({ state, model_invocable, user_invocable }: SkillSummary): string {
  if (state !== 'ready') return `✗ ${state}`
  return [model_invocable && 'model', user_invocable && 'you'].filter(Boolean).join(', ') || 'nobody'
}

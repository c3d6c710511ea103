import { dirname, join } from 'node:path'
import type { ReviewedSkill, SkillsReview } from '@shared/packages'
import type { SkillSummary } from '@shared/skills'
import type { Job } from '../../downloads/job'
import { findSkills, type Skill } from '../../skills/catalog'
import { userSkills } from '../../skills/folders'
import { isSkillFile } from '../../skills/skill'
import { changesFrom } from './changes'
import { originOf } from './origin'
import { riskOfSkills } from './risk'
import { shownFiles } from './shown-files'
import type { ChosenSkill } from './skill-layout'
import type { StagedPackage } from './stage'

/** Up to this many skills each get the room for text that a process has. More share it. */
const FULLY_SHOWN = 8

/** Reads the staged copy, and runs none of it. */
export async function reviewOfSkills(
  staged: StagedPackage,
  chosen: ChosenSkill[],
  { home, signal }: Job,
): Promise<Omit<SkillsReview, 'id'>> {
  const own = (await findSkills({ home })).filter((skill) => isRemovable(skill, home))
  const share = Math.min(1, FULLY_SHOWN / chosen.length)
  const skills: ReviewedSkill[] = []
  for (const { name, description, origin, text, warnings } of chosen) {
    signal.throwIfAborted()
    const folder = join(staged.folder, name)
    const files = staged.files
      .filter(({ path }) => path.startsWith(`${name}/`))
      .map((file) => ({ ...file, path: file.path.slice(name.length + 1) }))
    const others = files.filter(({ path }) => !isSkillFile(path))
    const earlier = own.find((skill) => skill.name === name)
    skills.push({
      ...{ name, description, origin, text, warnings },
      files: await shownFiles({ folder, files: others }, [], share),
      replaces: earlier ? await summaryOfSkill(earlier, home) : null,
      changes: earlier ? await changesFrom({ ...earlier, kind: 'user' }, { folder, files }, signal) : null,
    })
  }
  return { origin: staged.origin, skills, risk: riskOfSkills(skills), notes: staged.notes }
}

export async function summaryOfSkill(skill: Skill, home: string): Promise<SkillSummary> {
  const { name, description, source, folder, problem, shadowedBy, warnings } = skill
  return {
    ...{ name, description, source, warnings },
    folder: skill.listedAt,
    state: problem ? 'broken' : shadowedBy ? 'shadowed' : 'ready',
    problem: problem
      ? `It is not used: ${problem}`
      : shadowedBy
        ? `The one in ${shadowedBy} is used in its place.`
        : null,
    model_invocable: skill.modelInvocable,
    user_invocable: skill.userInvocable,
    removable: isRemovable(skill, home),
    origin: await originOf({ kind: source, folder }),
  }
}

function isRemovable({ listedAt }: Skill, home: string): boolean {
  return dirname(listedAt) === userSkills(home)
}

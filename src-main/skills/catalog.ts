import type { Dirent } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { basename, join, sep } from 'node:path'
import { SKILL_FILE, type SkillSummary } from '@shared/skills'
import { messageOf } from '../errors'
import { inParallel } from '../in-parallel'
import { whileSettled } from '../locks/package-swap'
import { readGuidance } from '../policy/guidance'
import { kindOf, realPathOf } from '../sandbox/disk'
import { displayPath, isInside, unlessCode } from '../workspace/paths'
import { isTooWide, userSkills } from './folders'
import { brokenSkill, isSkillFile, MAX_SKILL_BYTES, parseSkill, type SkillText } from './skill'

/** The first has the say. */
const WORKSPACE_SKILLS = ['.agents/skills', '.claude/skills']

/** People sort skills into folders, and clone whole repositories of them. */
const MAX_DEPTH = 3
const MAX_FOLDERS = 2000

export interface Places {
  home: string
  /** A real path. */
  workspace?: string
}

export interface Skill extends SkillText {
  source: SkillSummary['source']
  /** The real, absolute path. */
  folder: string
  /** The real path of its SKILL.md. */
  file: string
  /** The absolute path that it was found by, which may be a link. */
  listedAt: string
  /** The `listedAt` of the skill of this name that is used in its place. */
  shadowedBy?: string
}

interface Root {
  path: string
  source: Skill['source']
  /** The workspace, or Loom's home. */
  base: string
}

/** Those that work, by name. */
export async function listSkills(places: Places): Promise<Skill[]> {
  return (await findSkills(places)).filter(isReady)
}

export function isReady({ problem, shadowedBy }: Skill): boolean {
  return problem === undefined && shadowedBy === undefined
}

/** All of them by name, with those that are broken or shadowed. It never rejects. */
export async function findSkills({ home, workspace }: Places): Promise<Skill[]> {
  const inWorkspace = (workspace === undefined ? [] : [workspace]).flatMap((base) =>
    WORKSPACE_SKILLS.map((path) => skillsIn({ path: join(base, path), source: 'workspace', base })),
  )
  const own = whileSettled(home, () => readUserSkills(home)).catch((error: unknown) => [
    broken('user', userSkills(home), messageOf(error)),
  ])
  const found = (await Promise.all([...inWorkspace, own])).flat()
  const byFolder = new Map<string, Skill>()
  // A workspace may link to one of the user's own, which then works as theirs.
  for (const skill of found) {
    const known = byFolder.get(skill.folder)
    if (!known || (known.problem && !skill.problem)) byFolder.set(skill.folder, skill)
  }
  const used = new Map<string, Skill>()
  const skills = found.filter((skill) => byFolder.get(skill.folder) === skill)
  for (const skill of skills.filter(isReady)) {
    skill.shadowedBy = used.get(skill.name)?.listedAt
    if (!skill.shadowedBy) used.set(skill.name, skill)
  }
  return skills.sort((a, b) => compare(a.name, b.name))
}

/** For a caller that holds the packages' lock. */
export function readUserSkills(home: string): Promise<Skill[]> {
  return skillsIn({ path: userSkills(home), source: 'user', base: home })
}

/** A sentence for each broken one. */
export function problemsOf(skills: readonly Skill[], workspace: string): string[] {
  return skills.flatMap(({ listedAt, problem }) =>
    problem ? `The skill in ${displayPath(workspace, listedAt)} is not used: ${problem}` : [],
  )
}

async function skillsIn(root: Root): Promise<Skill[]> {
  const skills: Skill[] = []
  let level = [root.path]
  let left = MAX_FOLDERS
  for (let depth = 0; level.length > 0; depth++) {
    const below: string[] = []
    await inParallel(level, async (path) => {
      const found = await look(root, path, depth).catch((error: unknown) =>
        broken(root.source, path, messageOf(error)),
      )
      if (Array.isArray(found)) below.push(...found)
      else skills.push(found)
    })
    level = below.sort().slice(0, left)
    left -= level.length
    if (level.length < below.length) {
      const problem = `it has over ${MAX_FOLDERS} folders, and Loom reads no more of them. Take some out.`
      return [...skills.sort(byPlace), broken(root.source, root.path, problem)]
    }
  }
  return skills.sort(byPlace)
}

/** The skill in this folder, or else the folders to look in next. */
async function look(root: Root, path: string, depth: number): Promise<Skill | string[]> {
  const entries = await unlessCode(readdir(path, { withFileTypes: true }), ['ENOENT', 'ENOTDIR'])
  if (!entries) {
    const isDangling = (await kindOf(path)) === 'link' && (await realPathOf(path)) === undefined
    return isDangling ? broken(root.source, path, 'it is a link that leads nowhere. Mend or delete it.') : []
  }
  const isUsers = root.source === 'user'
  const folder = (await realPathOf(path)) ?? path
  const refused = (problem: string): Skill => broken(root.source, path, problem, folder)
  if (!isUsers && !isInside(root.base, folder))
    return refused('it is a link that leads out of the workspace. Copy it here, or install it.')
  if (isUsers && folder !== path && (await isTooWide(folder, root.base)))
    return refused("it is a link to a folder that holds much more than skills. Link to the skill's own.")

  const [own] = entries.filter(({ name }) => isSkillFile(name)).sort((a, b) => compare(a.name, b.name))
  if (!own || depth === 0) {
    const folders =
      depth < MAX_DEPTH ? entries.filter(mayHoldSkills).map((each) => join(path, each.name)) : []
    if (folders.length > 0) return folders
    if (own) return refused(`its ${SKILL_FILE} needs a folder of its own. Move it into one.`)
    return depth === 1 && entries.length > 0 ? refused(`it has no ${SKILL_FILE}.`) : []
  }
  const options = { isUsers, isReal: own.isFile(), maxBytes: MAX_SKILL_BYTES }
  const file = await readGuidance(root.base, join(folder, own.name), options)
  if (!file) return refused(`its ${SKILL_FILE} is not a file.`)
  if ('problem' in file) return refused(file.problem)
  const text = await parseSkill(file.text, basename(path))
  return { ...text, source: root.source, folder, file: file.absolute, listedAt: path }
}

function mayHoldSkills(entry: Dirent): boolean {
  const isFolder = entry.isDirectory() || entry.isSymbolicLink()
  return isFolder && !entry.name.startsWith('.') && !['node_modules', '__MACOSX'].includes(entry.name)
}

function broken(source: Skill['source'], listedAt: string, problem: string, folder = listedAt): Skill {
  return {
    ...brokenSkill(basename(listedAt), problem),
    source,
    folder,
    file: join(folder, SKILL_FILE),
    listedAt,
  }
}

/** One that the installer has put at the top comes before one further down. */
function byPlace({ listedAt: a }: Skill, { listedAt: b }: Skill): number {
  return a.split(sep).length - b.split(sep).length || compare(a, b)
}

function compare(a: string, b: string): number {
  return Number(a > b) - Number(a < b)
}

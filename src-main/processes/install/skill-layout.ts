import { posix } from 'node:path'
import { ALL_SKILLS } from '@shared/packages'
import type { PackageOrigin } from '@shared/processes'
import { SKILL_FILE } from '@shared/skills'
import { LoomError } from '../../errors'
import {
  brokenSkill,
  findByName,
  isSkillFile,
  MAX_SKILL_BYTES,
  parseSkill,
  type SkillText,
} from '../../skills/skill'
import { toLf } from '../../workspace/lines'
import { decodeText } from '../../workspace/text'
import type { SourceSkill } from './choose'
import { type Entry, quoted, quotedList, refusal } from './entry'
import { type Layout, layoutOf } from './layout'

export interface ChosenSkill extends SkillText {
  /** With its own subfolder, so that it can be updated alone. */
  origin: PackageOrigin
  /** All of its SKILL.md. */
  text: string
}

interface Candidate extends ChosenSkill {
  path: string
  layout: Layout
}

const NOTHING: Layout = { folders: [], files: [], notes: [] }
const IN_SKILLS_FOLDER = /(^|\/)skills\//
const ENDINGS = /(\.(git|zip|skill|tar|gz|tgz|md))+$/i

/** Each skill that is taken gets a folder of its name. Without `wanted`, all that can be installed are taken. */
export async function layOutSkills(
  found: SourceSkill[],
  origin: PackageOrigin,
  wanted: string[] = [ALL_SKILLS],
): Promise<Layout & { skills: ChosenSkill[] }> {
  // All at once, which for a repository takes one run of git.
  const candidates = await Promise.all(found.map((skill) => candidateOf(skill, origin)))
  const { taken, notes } = wanted.includes(ALL_SKILLS)
    ? allOf(candidates)
    : { taken: pickSkills(wanted, candidates), notes: [] }
  const failures = (taken.length > 0 ? taken : candidates).filter(({ problem }) => problem)
  if (failures.length > 0)
    throw refusal(failures.map((skill) => said(skill, 'cannot be installed')).join('\n'))

  const entries = taken.flatMap(({ name, layout }): Entry[] => [
    ...layout.folders.map((path): Entry => ({ path: `${name}/${path}`, kind: 'folder' })),
    ...layout.files.map((file) => ({ ...file, path: `${name}/${file.path}` })),
  ])
  notes.push(...taken.flatMap(({ name, layout }) => layout.notes.map((note) => `${name}: ${note}`)))
  if (origin.kind === 'file' || /\.md$/i.test(origin.kind === 'upload' ? origin.source : ''))
    notes.push('Only this one file is taken. If the skill has more, install its folder or its repository.')
  return { ...together(entries, taken), notes, skills: taken }
}

/** Each once. A name that none has is refused. */
export function pickSkills<Each extends ChosenSkill>(names: string[], skills: Each[]): Each[] {
  if (names.includes(ALL_SKILLS)) return skills
  const picked = names.map((name) => {
    const skill = findByName(name, skills, ({ origin }) => origin.subfolder ?? origin.source)
    if (skill) return skill
    const known = quotedList(skills.map((each) => each.name))
    throw refusal(`The source has no skill ${quoted(name)}. Choose from ${known}.`)
  })
  return [...new Map(picked.map((skill) => [skill.name, skill])).values()]
}

function allOf(candidates: Candidate[]): { taken: Candidate[]; notes: string[] } {
  // Beside a skills/ folder, a repository often has a template, or the fixtures of its tests.
  const isPublished = ({ path }: Candidate): boolean => IN_SKILLS_FOLDER.test(path) && !path.startsWith('.')
  const hasShelf = candidates.some(isPublished)
  const taken = new Map<string, Candidate>()
  const notes: string[] = []
  for (const skill of candidates) {
    const leaveOut = (problem: string): number => notes.push(said({ ...skill, problem }, 'is left out'))
    if (skill.problem) leaveOut(skill.problem)
    else if (taken.has(skill.name)) leaveOut(`there is another named "${skill.name}".`)
    else if (hasShelf && !IN_SKILLS_FOLDER.test(skill.path))
      leaveOut('it is not in a skills folder. To have it, name it as the subfolder.')
    else taken.set(skill.name, skill)
  }
  return { taken: [...taken.values()], notes }
}

function said({ path, origin, problem }: Candidate, verdict: string): string {
  return `The skill in ${quoted(path || (origin.subfolder ?? origin.source))} ${verdict}: ${problem}`
}

async function candidateOf({ path, entries }: SourceSkill, source: PackageOrigin): Promise<Candidate> {
  const subfolder = [source.subfolder, path].filter(Boolean).join('/') || null
  const folderName = posix.basename((subfolder ?? source.source).replaceAll('\\', '/')).replace(ENDINGS, '')
  const place = { path, origin: { ...source, subfolder } }
  const broken = (problem: string): Candidate => ({
    ...brokenSkill(folderName, problem),
    ...place,
    text: '',
    layout: NOTHING,
  })
  let layout: Layout
  try {
    layout = layoutOf(entries)
  } catch (error) {
    if (!(error instanceof LoomError)) throw error
    return broken(error.message)
  }
  const file = layout.files.find((each) => isSkillFile(each.path))
  if (!file) return broken(`its ${SKILL_FILE} is not a file.`)
  if (file.bytes > MAX_SKILL_BYTES) return broken(`its ${SKILL_FILE} is over ${MAX_SKILL_BYTES / 1000} KB.`)
  const content = await file.read()
  // Read once, so that the text in the review is the one that is installed.
  file.read = async () => content
  const decoded = await decodeText(content)
  if (!decoded) return broken(`its ${SKILL_FILE} is not a text file.`)
  const text = toLf(decoded.text)
  return { ...(await parseSkill(text, folderName)), ...place, text, layout }
}

function together(entries: Entry[], taken: Candidate[]): Layout {
  try {
    return layoutOf(entries)
  } catch (cause) {
    if (!(cause instanceof LoomError) || taken.length === 1) throw cause
    const names = quotedList(taken.map(({ name }) => name))
    throw refusal(
      `${cause.message} Or take fewer skills at once, by subfolder or with --skill: ${names}.`,
      cause,
    )
  }
}

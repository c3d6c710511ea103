import { posix } from 'node:path'
import { SKILL_FILE } from '@shared/skills'
import { isMarkedAsCache } from '../../changelog/scan/left-out'
import { isSkillFile } from '../../skills/skill'
import { Pacer } from '../../workspace/pacer'
import { DEFINITION_FILE } from '../catalog'
import { YAML_ENDING } from '../entries'
import {
  type Entry,
  isAbsoluteAnywhere,
  isDefinition,
  isLeftOut,
  isManifest,
  leadsOutside,
  plainPath,
  quoted,
  quotedList,
  refusal,
} from './entry'

const MAX_WRAPPERS = 3
const MAX_PATH_CHARS = 1024
export const TAKE_SKILLS = 'For those, name their folder as the subfolder, or add --skill "*".'

export interface Listing {
  entries: Entry[]
  /** Names the source in messages. */
  label: string
  /** An archive often has all of its files in one folder. */
  mayBeWrapped?: boolean
  /** All that is in a folder, where `entries` has only its first levels. */
  listBelow?: (folder: string) => Promise<Entry[]>
  /** It has more than was listed. */
  isCut?: boolean
}

/** A process's own entries, by their paths from its top, or else the skills that the source has. */
export type Content = { entries: Entry[] } | { skills: SourceSkill[]; notes: string[] }

export interface SourceSkill {
  /** From the subfolder, or else the source's top. Empty where it is that itself. */
  path: string
  /** By their paths from the skill's top. */
  entries: Entry[]
}

/** A .yaml file as the subfolder is a package alone. A process comes before any skill, unless skills are wanted. */
export async function choosePackage(
  listing: Listing,
  subfolder: string | null,
  wantsSkills: boolean,
): Promise<Content> {
  const views = [await sifted(listing.entries)]
  for (const view of views) {
    const wrapper = listing.mayBeWrapped && views.length <= MAX_WRAPPERS && onlyFolderOf(view)
    if (wrapper) views.push(below(view, wrapper))
  }
  const tried = views.map((view) => (subfolder === null ? view : below(view, subfolder)))
  const where = subfolder === null ? 'at its top' : `in ${quoted(subfolder)}`
  const found = tried.find((view) => view.some(({ path }) => isDefinition(path)))
  if (found && !wantsSkills) return { entries: found }
  const file = views.flat().find(({ path, kind }) => path === subfolder && kind === 'file')
  if (file && YAML_ENDING.test(file.path)) return { entries: [{ ...file, path: DEFINITION_FILE }] }

  // Without the wrapper, whose name changes with each version. One that is the skill gives it a name, and stays.
  const view =
    tried.slice(0, 2).findLast((each) => skillPaths(each).some(Boolean)) ??
    tried.find((each) => skillPaths(each).length > 0) ??
    []
  const paths = skillPaths(view)
  const holdsProcesses = view.some(({ path }) => isDefinition(posix.basename(path)))
  if (paths.length > 0 && (wantsSkills || paths[0] === '' || !holdsProcesses))
    return { skills: await skillsAt(paths, view, listing), notes: notSearched(view, paths, listing) }
  const [why = ''] =
    paths.length > 0 ? [] : notSearched(tried.findLast((each) => each.length > 0) ?? [], [], listing)
  if (wantsSkills)
    throw refusal(`${listing.label} has no ${SKILL_FILE} ${where} or below. ${why || 'Check the source.'}`)
  const also = paths.length > 0 ? `It also has skills. ${TAKE_SKILLS}` : why
  throw refusal(
    `${listing.label} has no ${DEFINITION_FILE} ${where}. ${wayOut(views[1] ?? views[0] ?? [])} ${also}`.trim(),
  )
}

/** The folders that have a SKILL.md, but none within another. Those in plain sight come first. */
export function skillPaths(entries: Pick<Entry, 'path'>[]): string[] {
  const all = new Set(
    entries.filter(({ path }) => isSkillFile(posix.basename(path))).map(({ path }) => posix.dirname(path)),
  )
  if (all.has('.')) return ['']
  const isInSkill = (path: string): boolean =>
    path !== '.' && (all.has(path) || isInSkill(posix.dirname(path)))
  const rank = (path: string): number => Number(/(^|\/)\./.test(path))
  return [...all]
    .filter((path) => !isInSkill(posix.dirname(path)))
    .sort()
    .sort((a, b) => rank(a) - rank(b))
}

/** A note for each kind of place where more skills may be. What a link within the source leads to is found there. */
function notSearched(view: Entry[], skills: string[], { isCut }: Listing): string[] {
  if (skills[0] === '') return []
  const links = view
    .filter((entry) => entry.kind === 'link' && leavesView(entry.path, entry.target))
    .map(({ path }) => path)
    .filter((path) => !skills.some((skill) => path.startsWith(`${skill}/`)))
    .sort()
  return [
    links.length > 0 &&
      `These links lead out of the source, and are left out: ${quotedList(links)}. To install a skill that one leads to, give the link itself as the source.`,
    isCut &&
      'The folder is too large to search whole, so skills may be missing. Name the folder that holds them.',
  ].filter((note): note is string => Boolean(note))
}

function leavesView(link: string, target: string): boolean {
  const path = posix.join(posix.dirname(link), target)
  return isAbsoluteAnywhere(target) || plainPath(path) === undefined || isLeftOut(path)
}

async function skillsAt(paths: string[], view: Entry[], { listBelow }: Listing): Promise<SourceSkill[]> {
  const pacer = new Pacer()
  const skills: SourceSkill[] = []
  for (const path of paths) {
    if (pacer.due) await pacer.rest()
    const entries = path === '' ? view : listBelow ? await sifted(await listBelow(path)) : below(view, path)
    skills.push({ path, entries })
  }
  return skills
}

async function sifted(listed: Entry[]): Promise<Entry[]> {
  const pacer = new Pacer()
  const entries: Entry[] = []
  const caches = new Set<string>()
  for (const entry of listed) {
    if (pacer.due) await pacer.rest()
    const path = plainPath(entry.path)
    if (path === undefined) throw leadsOutside(entry.path)
    if (path === '' || isLeftOut(path)) continue
    if (path.length > MAX_PATH_CHARS) throw refusal(`The path ${quoted(path)} is too long. Shorten it.`)
    if (isMarkedAsCache([posix.basename(path)])) caches.add(posix.dirname(path))
    entries.push({ ...entry, path })
  }
  const isCached = (path: string): boolean =>
    path !== '.' && (caches.has(path) || isCached(posix.dirname(path)))
  return caches.size === 0 ? entries : entries.filter(({ path }) => !isCached(path))
}

function onlyFolderOf(entries: Entry[]): string | undefined {
  const top = entries[0]?.path.split('/')[0]
  const isWithin = ({ path, kind }: Entry): boolean =>
    path === top ? kind === 'folder' : path.startsWith(`${top}/`)
  return entries.every(isWithin) ? top : undefined
}

function below(entries: Entry[], folder: string): Entry[] {
  return entries
    .filter(({ path }) => path.startsWith(`${folder}/`))
    .map((entry) => ({ ...entry, path: entry.path.slice(folder.length + 1) }))
}

function wayOut(entries: Entry[]): string {
  const paths = entries.map(({ path }) => path).sort()
  const how = (choice: string): string =>
    `Choose one as the subfolder, or add it to the source: ${quoted(`#:${choice}`)}.`
  if (paths.some(isManifest)) return 'It has one at its top: leave out the subfolder.'
  const packages = paths.filter((path) => isDefinition(posix.basename(path))).map(posix.dirname)
  if (packages[0]) return `It holds these packages: ${quotedList(packages)}. ${how(packages[0])}`
  const skills = skillPaths(entries)
  if (skills[0]) return `It holds these skills: ${quotedList(skills)}. ${how(skills[0])}`
  const files = paths.filter((path) => YAML_ENDING.test(path) && !path.startsWith('.'))
  if (files[0])
    return `It holds these YAML files, which may be processes: ${quotedList(files)}. ${how(files[0])}`
  return `A package is a folder with that file, or with a ${SKILL_FILE}. "loom process new" makes one.`
}

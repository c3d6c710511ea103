import { posix } from 'node:path'
import { isMarkedAsCache } from '../../changelog/scan/left-out'
import { Pacer } from '../../workspace/pacer'
import { DEFINITION_FILE } from '../catalog'
import { YAML_ENDING } from '../entries'
import { type Entry, isDefinition, isLeftOut, leadsOutside, plainPath, quoted, refusal } from './entry'

const MAX_NAMED = 20
const MAX_WRAPPERS = 3
const MAX_PATH_CHARS = 1024

export interface Listing {
  entries: Entry[]
  /** Names the source in messages. */
  label: string
  /** An archive often has all of its files in one folder. */
  mayBeWrapped?: boolean
}

/** The package's own entries, by their paths from its top. A .yaml file as the subfolder is a package alone. */
export async function choosePackage(listing: Listing, subfolder: string | null): Promise<Entry[]> {
  const views = [await sifted(listing.entries)]
  for (const view of views) {
    const wrapper = listing.mayBeWrapped && views.length <= MAX_WRAPPERS && onlyFolderOf(view)
    if (wrapper) views.push(below(view, wrapper))
  }
  const tried = views.map((view) => (subfolder === null ? view : below(view, subfolder)))
  const found = tried.find((view) => view.some(({ path }) => isDefinition(path)))
  if (found) return found
  const file = views.flat().find(({ path, kind }) => path === subfolder && kind === 'file')
  if (file && YAML_ENDING.test(file.path)) return [{ ...file, path: DEFINITION_FILE }]
  const where = subfolder === null ? 'at its top' : `in ${quoted(subfolder)}`
  throw refusal(`${listing.label} has no ${DEFINITION_FILE} ${where}. ${wayOut(views[1] ?? views[0] ?? [])}`)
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
  const named = (choices: string[]): string =>
    choices.slice(0, MAX_NAMED).map(quoted).join(', ') + (choices.length > MAX_NAMED ? ', …' : '')
  const how = (choice: string): string =>
    `Choose one as the subfolder, or add it to the source: ${quoted(`#:${choice}`)}.`
  if (paths.some(isDefinition)) return 'It has one at its top: leave out the subfolder.'
  const packages = paths.filter((path) => isDefinition(posix.basename(path))).map(posix.dirname)
  if (packages[0]) return `It holds these packages: ${named(packages)}. ${how(packages[0])}`
  const files = paths.filter((path) => YAML_ENDING.test(path) && !path.startsWith('.'))
  if (files[0]) return `It holds these YAML files, which may be processes: ${named(files)}. ${how(files[0])}`
  return `A package is a folder with that file. "loom process new" makes one.`
}

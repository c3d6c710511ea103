/// <reference types="vite/types/importMeta.d.ts" />
import { readdir, realpath } from 'node:fs/promises'
import { basename, join, relative, sep } from 'node:path'
import { DEFINITION_FILES, isProcessPath } from '@shared/process-definition'
import { LoomError, messageOf } from '../errors'
import { inParallel } from '../in-parallel'
import { whileSettled } from '../locks/package-swap'
import { type OfferedFile, PROCESS_FOLDERS, readOffer } from '../trust/offer'
import { displayPath, isInside, resolvePath, unlessCode } from '../workspace/paths'
import { type CatalogEntry, definitionAt, entryOf, nameOnDisk, readProcess } from './entries'
import { didYouMean } from './format/did-you-mean'
import { offeredEntry, offeredIn } from './offered'

export const DEFINITION_FILE = DEFINITION_FILES[0]

const BUILT_IN = import.meta.glob<string>('../../processes/*.yaml', {
  query: '?raw',
  import: 'default',
  eager: true,
})

export interface Places {
  home: string
  /** Where a relative path starts. */
  workspace?: string
  /** Whether the workspace's own processes count. */
  trusted?: boolean
  /** The workspace's files as they were when its trust was checked. Without them, they are read now. */
  offered?: readonly OfferedFile[]
}

export function userProcesses(home: string): string {
  return join(home, 'processes')
}

/** By name. Of two with one name, the one from the later place wins, also where it has errors. */
export async function listProcesses(places: Places): Promise<CatalogEntry[]> {
  const builtIn = Object.entries(BUILT_IN).map(([file, text]) =>
    entryOf(text, basename(file), { kind: 'built-in', file: null, folder: null }),
  )
  const byPlace = [
    await Promise.all(builtIn),
    await userEntries(places.home),
    ...(places.trusted ? await workspaceEntries(places) : []),
  ]
  const byName = new Map<string, CatalogEntry>()
  for (const entry of byPlace.flatMap(oneOfEachName))
    byName.set(entry.name, { ...entry, overrides: byName.get(entry.name)?.source.kind ?? null })
  return [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1))
}

/** By its name or its path. It may have errors. Throws `not_found`, with the way out. */
export async function findProcess(ref: string, places: Places): Promise<CatalogEntry> {
  if (ref.includes('\0'))
    throw new LoomError('invalid_input', 'A name or a path cannot hold a NUL character.')
  if (isProcessPath(ref)) return findByPath(ref, places)
  const entries = await listProcesses(places)
  const entry = entries.find(({ name }) => name === ref)
  if (entry) return entry
  if ((await workspaceEntries(places)).flat().some(({ name }) => name === ref)) {
    const message = `The process "${ref}" belongs to this folder, which is not trusted as it is now. Review it in the app, or with "loom trust".`
    throw new LoomError('not_found', message)
  }
  const names = entries.map(({ name }) => name)
  const isFolder = places.workspace !== undefined && (await definitionAt(join(places.workspace, ref)))
  const hint = isFolder ? ` For the folder of that name, write "./${ref}".` : didYouMean(ref, names)
  throw new LoomError(
    'not_found',
    `There is no process "${ref}".${hint} /process list and "loom processes" list them.`,
  )
}

async function findByPath(ref: string, places: Places): Promise<CatalogEntry> {
  const { absolute } = await resolvePath(places.workspace ?? process.cwd(), ref)
  const entry = await readProcess(absolute, 'path')
  if (!entry)
    throw new LoomError('not_found', `${absolute} is no .yaml file, and no folder with a ${DEFINITION_FILE}.`)
  return (await inKnownPlace(await realOf(entry.source.file ?? absolute), places)) ?? entry
}

/** What is in the user's folder, or in a trusted workspace's, is no less trusted for being named by its path. */
async function inKnownPlace(file: string, places: Places): Promise<CatalogEntry | undefined> {
  const { home, workspace, trusted } = places
  // These may be links to a folder elsewhere.
  for (const entry of [
    ...(await userEntries(home)),
    ...(trusted ? (await workspaceEntries(places)).flat() : []),
  ])
    if ((await realOf(entry.source.file ?? '')) === file) return entry
  const own = await realOf(userProcesses(home))
  // An install that has not been accepted may wait in a hidden folder.
  if (isInside(own, file) && !relative(own, file).split(sep).some(isHidden))
    return readProcess(file, 'user', own)
  if (!trusted || workspace === undefined) return undefined
  const path = displayPath(workspace, file)
  const place = PROCESS_FOLDERS.find((folder) => path.startsWith(`${folder}/`))
  const offered = (await offeredFiles(places, workspace)).find((each) => each.path === path)
  return place && offered && offeredEntry(workspace, place, offered)
}

/** Every one in the user's folder, also those that another hides. */
function userEntries(home: string): Promise<CatalogEntry[]> {
  return whileSettled(home, () => entriesIn(userProcesses(home)))
}

async function entriesIn(place: string): Promise<CatalogEntry[]> {
  const names = await unlessCode(readdir(place), ['ENOENT', 'ENOTDIR']).catch((error: unknown) => {
    throw new LoomError('bad_config', `Cannot list your processes: ${messageOf(error)}`, { cause: error })
  })
  const visible = (names ?? []).filter((name) => !isHidden(name)).sort()
  const entries: (CatalogEntry | undefined)[] = []
  await inParallel(visible.entries(), async ([index, name]) => {
    entries[index] = await readProcess(join(place, name), 'user', place)
  })
  return entries.filter((entry) => entry !== undefined)
}

/** By place, whether or not they count. */
async function workspaceEntries(places: Places): Promise<CatalogEntry[][]> {
  const { workspace } = places
  if (workspace === undefined) return []
  const files = await offeredFiles(places, workspace)
  return Promise.all(PROCESS_FOLDERS.map((place) => offeredIn(workspace, place, files)))
}

async function offeredFiles({ home, offered }: Places, workspace: string): Promise<readonly OfferedFile[]> {
  return offered ?? (await readOffer(workspace, home, [])).files
}

/** Of two in one place, the one that is filed under its name wins, and a package before a single file. */
function oneOfEachName(entries: CatalogEntry[]): CatalogEntry[] {
  const claim = ({ name, source: { file, folder } }: CatalogEntry): number =>
    (nameOnDisk(folder ?? file ?? '') === name ? 2 : 0) + (folder === null ? 0 : 1)
  const byName = new Map<string, CatalogEntry>()
  for (const entry of entries.toSorted((a, b) => claim(b) - claim(a))) {
    const winner = byName.get(entry.name)
    byName.set(entry.name, winner ? withTwin(winner, entry) : entry)
  }
  return [...byName.values()]
}

function withTwin(entry: CatalogEntry, twin: CatalogEntry): CatalogEntry {
  const line = entry.text.split('\n').findIndex((text) => text.startsWith('name:')) + 1 || 1
  const message = `${twin.source.file} has this name too, and is ignored. Rename or remove one of them`
  const finding = { severity: 'warning' as const, file: entry.source.file ?? '', line, key: 'name', message }
  return { ...entry, findings: [finding, ...entry.findings] }
}

async function realOf(path: string): Promise<string> {
  return (await unlessCode(realpath(path), ['ENOENT', 'ENOTDIR', 'ELOOP', 'EACCES', 'EPERM'])) ?? path
}

function isHidden(name: string): boolean {
  return name.startsWith('.')
}

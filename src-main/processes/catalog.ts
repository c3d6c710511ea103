/// <reference types="vite/types/importMeta.d.ts" />
import { readdir, stat } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import type { ProcessSource } from '@shared/processes'
import { readConfigFile } from '../config/config-file'
import { LoomError } from '../errors'
import { nearestName } from '../nearest'
import { resolvePath, unlessCode } from '../workspace/paths'
import { type ParsedProcess, parseProcess } from './format/parse'

export const DEFINITION_FILE = 'process.yaml'

const BUILT_IN = import.meta.glob<string>('../../processes/*.yaml', {
  query: '?raw',
  import: 'default',
  eager: true,
})

export interface CatalogEntry extends ParsedProcess {
  /** From the file's name where its text gives none. */
  name: string
  text: string
  source: ProcessSource
  overrides: ProcessSource['kind'] | null
}

export interface Places {
  home: string
  /** Where a relative path starts. */
  workspace?: string
  /** Whether the workspace's own processes count. */
  trusted?: boolean
}

export function userProcesses(home: string): string {
  return join(home, 'processes')
}

/** By name. Of two with one name, the one from the later place wins. */
export async function listProcesses({ home, workspace, trusted }: Places): Promise<CatalogEntry[]> {
  const own = trusted && workspace ? ['loom-processes', '.loom/processes'] : []
  const entries = [
    ...Object.entries(BUILT_IN).map(([file, text]) =>
      entryOf(text, basename(file), { kind: 'built-in', file: null, folder: null }),
    ),
    ...(await entriesIn(userProcesses(home), 'user')),
  ]
  for (const place of own) entries.push(...(await entriesIn(join(workspace ?? '', place), 'workspace')))
  const byName = new Map<string, CatalogEntry>()
  for (const entry of entries)
    byName.set(entry.name, { ...entry, overrides: byName.get(entry.name)?.source.kind ?? null })
  return [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1))
}

export function isPath(ref: string): boolean {
  return /[\\/]|^[.~]|\.ya?ml$/i.test(ref)
}

/** By its name or its path. It may have errors. Throws `not_found`, with the way out. */
export async function findProcess(ref: string, places: Places): Promise<CatalogEntry> {
  if (isPath(ref)) {
    const { absolute } = await resolvePath(places.workspace ?? process.cwd(), ref)
    const entry = await readProcess(absolute, 'path')
    if (entry) return entry
    throw new LoomError('not_found', `${absolute} is no .yaml file, and no folder with a ${DEFINITION_FILE}.`)
  }
  const entries = await listProcesses(places)
  const entry = entries.find(({ name }) => name === ref)
  if (entry) return entry
  const nearest = nearestName(
    ref,
    entries.map(({ name }) => name),
  )
  const hint = nearest ? ` Did you mean ${nearest}?` : ''
  throw new LoomError('not_found', `There is no process "${ref}".${hint} "loom processes" lists them.`)
}

/** A .yaml file, or a folder with a process.yaml. Undefined for anything else. */
export async function readProcess(
  path: string,
  kind: ProcessSource['kind'],
): Promise<CatalogEntry | undefined> {
  const stats = await unlessCode(stat(path), ['ENOENT', 'ENOTDIR'])
  if (stats?.isDirectory()) return readProcess(join(path, DEFINITION_FILE), kind)
  if (!stats || !/\.ya?ml$/i.test(path)) return undefined
  const folder = basename(path) === DEFINITION_FILE ? dirname(path) : null
  return entryOf((await readConfigFile(path)).text, path, { kind, file: path, folder })
}

async function entriesIn(folder: string, kind: ProcessSource['kind']): Promise<CatalogEntry[]> {
  const names = (await unlessCode(readdir(folder), ['ENOENT', 'ENOTDIR'])) ?? []
  const visible = names.filter((name) => !name.startsWith('.')).sort()
  const entries = await Promise.all(visible.map((name) => readProcess(join(folder, name), kind)))
  return entries.filter((entry) => entry !== undefined)
}

function entryOf(text: string, file: string, source: ProcessSource): CatalogEntry {
  const parsed = parseProcess(text, file)
  const name = parsed.name ?? basename(source.folder ?? file).replace(/\.ya?ml$/i, '')
  return { ...parsed, name, text, source, overrides: null }
}

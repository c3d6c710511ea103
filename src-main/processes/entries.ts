import { lstat, stat } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { DEFINITION_FILES } from '@shared/process-definition'
import type { ProcessSource } from '@shared/processes'
import { readConfigFile } from '../config/config-file'
import { causesOf, messageOf } from '../errors'
import { BoundedCache } from '../tools/files/bounded-cache'
import { unlessCode } from '../workspace/paths'
import type { ParsedProcess } from './format/parse'
import { parseAside } from './parsing'

export const YAML_ENDING = /\.ya?ml$/i
const NOT_THERE = ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG']
const MAX_REMEMBERED = 500

export interface CatalogEntry extends ParsedProcess {
  /** From the file's name where its text gives none. */
  name: string
  text: string
  source: ProcessSource
  overrides: ProcessSource['kind'] | null
}

/** Each turn looks for its process among all of them, and parsing is the dear part.  By file. */
const remembered = new BoundedCache<{ text: string; parsed: ParsedProcess }>({ weight: MAX_REMEMBERED })

export async function entryOf(text: string, file: string, source: ProcessSource): Promise<CatalogEntry> {
  const known = remembered.get(file)
  const parsed = known?.text === text ? known.parsed : await parseAside({ text, file })
  remembered.set(file, { text, parsed }, 1)
  return { ...parsed, name: parsed.name ?? nameOnDisk(source.folder ?? file), text, source, overrides: null }
}

/** A file that cannot be read is a process with that error. `place` is a folder of processes, and so no package. */
export async function entryAt(
  file: string,
  kind: ProcessSource['kind'],
  read: () => Promise<{ text: string }>,
  place?: string,
): Promise<CatalogEntry> {
  const isPackage = DEFINITION_FILES.some((name) => name === basename(file)) && dirname(file) !== place
  const source = { kind, file, folder: isPackage ? dirname(file) : null }
  try {
    return await entryOf((await read()).text, file, source)
  } catch (error) {
    const message = `Cannot read it: ${messageOf(causesOf(error).at(-1))}`
    const findings = [{ severity: 'error' as const, file, line: 1, key: '', message }]
    return { name: nameOnDisk(source.folder ?? file), findings, text: '', source, overrides: null }
  }
}

/** A .yaml file, or a folder with a process.yaml. Undefined for anything else. */
export async function readProcess(
  path: string,
  kind: ProcessSource['kind'],
  place?: string,
): Promise<CatalogEntry | undefined> {
  const file = await definitionAt(path)
  return file === undefined ? undefined : entryAt(file, kind, () => readThere(file), place)
}

/** What cannot be looked into may be a package, and reading it gives the reason. */
export async function definitionAt(path: string): Promise<string | undefined> {
  const isThere = (file: string): Promise<boolean> =>
    unlessCode(lstat(file), NOT_THERE).then(Boolean, () => true)
  for (const name of DEFINITION_FILES) if (await isThere(join(path, name))) return join(path, name)
  if (YAML_ENDING.test(path)) return (await isThere(path)) ? path : undefined
  const isDeadLink = (await isThere(path)) && !(await unlessCode(stat(path), NOT_THERE))
  return isDeadLink ? path : undefined
}

async function readThere(file: string): Promise<{ text: string }> {
  if (!(await unlessCode(stat(file), NOT_THERE))) throw new Error('it is a link to something that is gone.')
  return readConfigFile(file)
}

export function nameOnDisk(path: string): string {
  return basename(path).replace(YAML_ENDING, '')
}

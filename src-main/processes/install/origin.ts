import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { PackageOrigin, type ProcessSource } from '@shared/processes'
import { parseJson } from '../../parse-json'
import { unlessCode } from '../../workspace/paths'

/** In the folder of each package that Loom installed. */
export const ORIGIN_FILE = '.loom-origin.json'

export async function originOf({
  kind,
  folder,
}: Pick<ProcessSource, 'kind' | 'folder'>): Promise<PackageOrigin | null> {
  if (kind !== 'user' || folder === null) return null
  const text = await unlessCode(readFile(join(folder, ORIGIN_FILE), 'utf8'), [
    'ENOENT',
    'ENOTDIR',
    'EACCES',
    'ELOOP',
  ])
  return PackageOrigin.safeParse(parseJson(text ?? '')).data ?? null
}

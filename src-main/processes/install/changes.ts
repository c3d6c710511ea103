import { readFile } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import type { PackageChange } from '@shared/packages'
import type { ProcessSource } from '@shared/processes'
import { inParallel } from '../../in-parallel'
import { unlessCode } from '../../workspace/paths'
import { DEFINITION_FILE } from '../catalog'
import { entryAt, listFolder } from './folder'
import type { StagedPackage } from './stage'

/** How the staged copy differs from the user's process or skill that it would replace. */
export async function changesFrom(
  earlier: Pick<ProcessSource, 'kind' | 'folder' | 'file'>,
  staged: Pick<StagedPackage, 'folder' | 'files'>,
  signal: AbortSignal,
): Promise<PackageChange[] | null> {
  const { kind, folder, file } = earlier
  if (kind !== 'user' || file === null) return null
  const entries =
    folder === null
      ? [{ ...(await entryAt(dirname(file), basename(file))), path: DEFINITION_FILE }]
      : await unlessCode(listFolder(folder, signal), ['EACCES', 'ENOENT'])
  if (!entries) return null
  const old = new Map(entries.filter((entry) => entry.kind !== 'folder').map((entry) => [entry.path, entry]))
  const changes: PackageChange[] = []
  await inParallel(staged.files, async ({ path, bytes }) => {
    const entry = old.get(path)
    if (!old.delete(path)) return void changes.push({ path, kind: 'added' })
    const content =
      entry?.kind === 'file' && entry.bytes === bytes ? await unlessCode(entry.read(), ['EACCES']) : undefined
    if (!content?.equals(await readFile(join(staged.folder, path)))) changes.push({ path, kind: 'changed' })
  })
  for (const path of old.keys()) changes.push({ path, kind: 'removed' })
  return changes.sort((a, b) => (a.path < b.path ? -1 : 1))
}

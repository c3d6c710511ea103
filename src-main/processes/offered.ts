import { join } from 'node:path'
import { DEFINITION_FILES } from '@shared/process-definition'
import { decodeConfig } from '../config/config-file'
import type { OfferedFile } from '../trust/offer'
import { type CatalogEntry, entryAt, YAML_ENDING } from './entries'

/** The processes in one of a workspace's folders, parsed from the very bytes that its trust is given to. */
export function offeredIn(
  workspace: string,
  place: string,
  files: readonly OfferedFile[],
): Promise<CatalogEntry[]> {
  const byPath = new Map(files.map((file) => [file.path, file]))
  const inPlace = files.filter(({ path }) => path.startsWith(`${place}/`))
  const names = new Set(inPlace.map(({ path }) => path.slice(place.length + 1).split('/')[0] ?? ''))
  const entries = [...names].sort().flatMap((name) => {
    const path = `${place}/${name}`
    const candidates = [
      ...DEFINITION_FILES.map((file) => `${path}/${file}`),
      ...(YAML_ENDING.test(name) ? [path] : []),
    ]
    const file = candidates.map((candidate) => byPath.get(candidate)).find(Boolean)
    return file && !name.startsWith('.') ? offeredEntry(workspace, place, file) : []
  })
  return Promise.all(entries)
}

export function offeredEntry(
  workspace: string,
  place: string,
  { path, bytes }: OfferedFile,
): Promise<CatalogEntry> {
  return entryAt(join(workspace, path), 'workspace', () => decodeConfig(bytes), join(workspace, place))
}

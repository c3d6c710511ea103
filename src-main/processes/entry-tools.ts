import { posix } from 'node:path'
import type { BundledTool } from '@shared/processes'
import { inspectTools } from './bundled/inspect'
import type { CatalogEntry } from './entries'

/** Runs none of them. */
export async function toolsOf({
  name,
  source,
}: Pick<CatalogEntry, 'name' | 'source'>): Promise<BundledTool[]> {
  return source.folder === null ? [] : inspectTools(source.folder, name)
}

/** Where only running it would tell, a tool most likely has the name of its file. */
export function likelyName({ name, file }: BundledTool): string {
  return name ?? posix.parse(file).name
}

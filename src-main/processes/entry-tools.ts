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
export function likelyName({ name, file }: Pick<BundledTool, 'name' | 'file'>): string {
  return name ?? posix.parse(file).name
}

/** A package's own tools: the names of those that work, and why the others do not. */
export interface OwnTools {
  bundled: string[]
  unavailable: { name: string; reason: string }[]
}

/** As they read. */
export function ownToolsOf(tools: readonly BundledTool[]): OwnTools {
  return {
    bundled: tools.filter(({ unavailable }) => unavailable === null).map(likelyName),
    unavailable: tools.flatMap((tool) =>
      tool.unavailable === null ? [] : { name: likelyName(tool), reason: tool.unavailable },
    ),
  }
}

/** A tool whose name only running it would tell may be one that seems to be missing. */
export function hasUnnamed(tools: readonly BundledTool[]): boolean {
  return tools.some(({ name, unavailable }) => name === null && unavailable === null)
}

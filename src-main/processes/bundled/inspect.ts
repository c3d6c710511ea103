import type { BundledTool } from '@shared/processes'

/** Reads a package's tools/ folder, and runs none of it. `owner` is the process's name. */
export async function inspectTools(_folder: string, _owner: string): Promise<BundledTool[]> {
  return []
}

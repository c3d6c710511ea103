import { join } from 'node:path'
import type { ToolContext } from '../../tool'

/**
 * Jupyter saves a notebook whenever a cell has run, so its hash says little. Loom also keeps a fingerprint of each
 * cell as the model last saw it, under a path that no file can have.
 */
const keyOf = (notebook: string): string => join(notebook, 'cells')

export async function knownCells(notebook: string, context: ToolContext): Promise<string[] | undefined> {
  return (await context.seenHash(keyOf(notebook)))?.split(',')
}

export function asSeen(notebook: string, fingerprints: string[]): { path: string; hash: string } {
  return { path: keyOf(notebook), hash: fingerprints.join(',') }
}

import type { Dirent } from 'node:fs'
import { lstat, readdir, readFile, realpath, stat } from 'node:fs/promises'
import { unlessCode } from '../workspace/paths'
import { OUT_OF_REACH } from '../workspace/places'

const MAX_TEXT_BYTES = 1_000_000

export type Kind = 'folder' | 'link' | 'socket' | 'file'

export async function kindOf(path: string): Promise<Kind | undefined> {
  const found = await unlessCode(lstat(path), OUT_OF_REACH)
  if (found?.isSocket()) return 'socket'
  return found && (found.isDirectory() ? 'folder' : found.isSymbolicLink() ? 'link' : 'file')
}

export async function entriesOf(folder: string): Promise<Dirent[]> {
  return (await unlessCode(readdir(folder, { withFileTypes: true }), OUT_OF_REACH)) ?? []
}

export function realPathOf(path: string): Promise<string | undefined> {
  return unlessCode(realpath(path), OUT_OF_REACH)
}

/** Those that exist, each once. */
export async function realPathsOf(paths: readonly string[]): Promise<string[]> {
  return [...new Set(await Promise.all(paths.map(realPathOf)))].filter((path) => path !== undefined)
}

/** Undefined for all but a small, regular file: a command may have left a pipe in its place. */
export async function smallText(path: string): Promise<string | undefined> {
  const found = await unlessCode(stat(path), OUT_OF_REACH)
  if (!found?.isFile() || found.size > MAX_TEXT_BYTES) return undefined
  return unlessCode(readFile(path, 'utf8'), OUT_OF_REACH)
}

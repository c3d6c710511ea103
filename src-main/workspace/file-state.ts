import { createHash, webcrypto } from 'node:crypto'
import type { Stats } from 'node:fs'
import { lstat, readFile, readlink } from 'node:fs/promises'
import { LoomError } from '../errors'
import { unlessCode } from './paths'

export const MB = 1024 * 1024

/** The most that a file tool may replace or remove, since it holds the bytes in memory. */
export const MAX_TRACKED_BYTES = 100 * MB

/** The most that a snapshot may hold of one file, since an undo holds one at a time in memory. */
export const MAX_FILE_MB = 1024

const INLINE_HASH_BYTES = MB

/** What is at one path. Links are not followed. */
export type FileState =
  | { type: 'absent' }
  /** A new file without a mode gets the user's default. */
  | { type: 'file'; bytes: Buffer; mode?: number }
  | { type: 'symlink'; target: string }
  | { type: 'directory'; mode?: number }

export const ABSENT: { type: 'absent' } = { type: 'absent' }

/** It is applied only while the path still holds `before`. Missing parent folders are made. */
export interface FileWrite {
  /** Absolute, with no link among its parents. */
  path: string
  before: FileState
  after: FileState
}

/** Links are not followed. */
export function statIfPresent(path: string): Promise<Stats | undefined> {
  return unlessCode(lstat(path), ['ENOENT', 'ENOTDIR'])
}

export async function readState(path: string): Promise<FileState> {
  const stats = await statIfPresent(path)
  if (!stats) return ABSENT
  if (stats.isFile() && stats.size > MAX_TRACKED_BYTES) {
    const limit = `${MAX_TRACKED_BYTES / MB} MB`
    throw new LoomError(
      'tool_failed',
      `${path} is over ${limit}, too large for Loom to keep a copy for undo.`,
    )
  }
  return stateOf(path, stats)
}

/** For a caller that has checked the size. */
export async function stateOf(path: string, stats: Stats): Promise<FileState> {
  const mode = stats.mode & 0o7777
  if (stats.isSymbolicLink()) return { type: 'symlink', target: await readlink(path) }
  if (stats.isDirectory()) return { type: 'directory', mode }
  if (!stats.isFile()) {
    throw new LoomError('tool_failed', `${path} is a pipe, socket or device, which Loom does not change.`)
  }
  return { type: 'file', bytes: await readFile(path), mode }
}

/** SHA-256 in hex. Large inputs are hashed off the main thread. */
export async function hashBytes(bytes: Buffer): Promise<string> {
  if (bytes.length <= INLINE_HASH_BYTES) return createHash('sha256').update(bytes).digest('hex')
  return Buffer.from(await webcrypto.subtle.digest('SHA-256', bytes)).toString('hex')
}

import { readdir } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { unlessCode } from '../workspace/paths'

export const UNREADABLE = [
  'ENOENT',
  'ENOTDIR',
  'EACCES',
  'EPERM',
  'ELOOP',
  'ENAMETOOLONG',
  'EINVAL',
  'EIO',
  'ESRCH',
]

export const SKIPPED = new Set([
  '.git',
  'node_modules',
  'bower_components',
  'vendor',
  '.venv',
  'venv',
  'site-packages',
  '__pycache__',
  '.tox',
  '.next',
  'Pods',
])
const MAX_FOLDERS = 4000
const MAX_ENTRIES = 60_000
const MAX_FOUND = 200
const AT_ONCE = 32

export interface Found {
  files: string[]
  /** False where a limit ended the search. */
  complete: boolean
}

/** Upper levels first, so that the limits cut off only the depths of a huge tree. Follows no links. */
export async function findFiles(folder: string, wanted: (path: string) => boolean): Promise<Found> {
  const files: string[] = []
  const folders = SKIPPED.has(basename(folder)) ? [] : [folder]
  let entries = 0
  let next = 0
  const hasRoom = (): boolean => entries < MAX_ENTRIES && files.length < MAX_FOUND
  while (next < Math.min(folders.length, MAX_FOLDERS) && hasRoom()) {
    const batch = folders.slice(next, next + AT_ONCE)
    next += batch.length
    await Promise.all(
      batch.map(async (parent) => {
        for (const entry of (await unlessCode(readdir(parent, { withFileTypes: true }), UNREADABLE)) ?? []) {
          if (!hasRoom()) return
          entries++
          const path = join(parent, entry.name)
          if (entry.isDirectory() && !SKIPPED.has(entry.name)) folders.push(path)
          else if (entry.isFile() && wanted(path)) files.push(path)
        }
      }),
    )
  }
  return { files: files.toSorted(), complete: next === folders.length && hasRoom() }
}

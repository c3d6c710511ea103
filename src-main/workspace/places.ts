import { lstat } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { unlessCode } from './paths'

export const OUT_OF_REACH = [
  'ENOENT',
  'ENOTDIR',
  'EACCES',
  'EPERM',
  'ELOOP',
  'ENAMETOOLONG',
  'ESRCH',
  'ENOTCONN',
]

/** Where a sandboxed command may write, besides its workspace. */
export function temporaryFolders(): string[] {
  return ['/tmp', '/var/tmp', tmpdir()]
}

/** The top of the git working tree that a folder is in. */
export async function rootAbove(folder: string): Promise<string | undefined> {
  if (await unlessCode(lstat(join(folder, '.git')), OUT_OF_REACH)) return folder
  return dirname(folder) === folder ? undefined : rootAbove(dirname(folder))
}

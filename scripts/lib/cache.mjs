import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'

/**
 * Keeps what is slow to fetch or compile outside the checkout. The cache is safe to delete.
 * @param {string} name
 * @param {(scratch: string) => Promise<string>} make Returns the file or folder, within scratch, to keep.
 * @returns {Promise<string>}
 */
export async function cached(name, make) {
  const usual = process.platform === 'darwin' ? 'Library/Caches' : '.cache'
  const base = process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || join(homedir(), usual)
  const folder = join(base, 'loom-build')
  const entry = join(folder, name)
  if (existsSync(entry)) return entry

  mkdirSync(folder, { recursive: true })
  const scratch = mkdtempSync(join(folder, 'partial-'))
  // On exit, since Ctrl+C ends the script without unwinding it.
  process.once('exit', () => rmSync(scratch, { recursive: true, force: true }))
  const made = await make(scratch)
  // Another checkout may have finished first.
  if (!existsSync(entry)) renameSync(made, entry)
  return entry
}

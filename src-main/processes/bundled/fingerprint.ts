import { createHash } from 'node:crypto'
import { readdir, stat } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { UNREADABLE } from '../../policy/find-files'
import { unlessCode } from '../../workspace/paths'

/** Every turn asks, so the depths of a huge package are left out. */
const MAX_ENTRIES = 2000

/** Changes when a file of the package does, or one of its dependencies is added, replaced or removed. */
export async function fingerprintOf(folder: string): Promise<string> {
  const hash = createHash('sha256')
  const waiting = [join(folder, 'tools'), folder]
  const visited = new Set<string>()
  let entries = 0
  for (const next of waiting) {
    if (visited.has(next) || entries > MAX_ENTRIES) continue
    visited.add(next)
    const names = (await unlessCode(readdir(next), UNREADABLE)) ?? []
    const paths = names
      .filter((name) => name !== '.git')
      .sort()
      .slice(0, MAX_ENTRIES)
      .map((name) => join(next, name))
    const all = await Promise.all(paths.map((path) => unlessCode(stat(path), [...UNREADABLE, 'ELOOP'])))
    entries += paths.length
    for (const [index, path] of paths.entries()) {
      const stats = all[index]
      hash.update(`${path} ${stats?.ino} ${stats?.size} ${stats?.mtimeMs}\n`)
      if (stats?.isDirectory() && basename(next) !== 'node_modules') waiting.push(path)
    }
  }
  return hash.digest('hex')
}

import { readdir } from 'node:fs/promises'
import { dirname, join, relative } from 'node:path'
import { findSensitiveFiles, isSensitive } from '../policy/sensitive'
import { rootAbove } from '../workspace/places'
import { kindOf } from './disk'
import type { Git } from './repository'

/** A workspace that takes longer than this to search, twice in a row, is searched only now and then. */
const SLOW_SEARCH_MS = 60
const REUSE_MS = 30_000

export interface SecretFile {
  path: string
  /** The top of the working tree that it is in, or else the workspace. */
  root: string
}

/** The sensitive files of one workspace that git does not track. */
export class SecretFiles {
  private readonly workspace: string
  private readonly git: Git | undefined
  private readonly hiddenBefore = new Set<string>()
  private last = { paths: [] as string[], at: 0, slowRuns: 0 }

  constructor(workspace: string, git: Git | undefined) {
    this.workspace = workspace
    this.git = git
  }

  async list(): Promise<SecretFile[]> {
    const files = await Promise.all(
      (await this.search()).map(async (path) => ({ path, root: await rootAbove(dirname(path)) })),
    )
    const tracked = new Set<string>()
    for (const root of new Set(files.flatMap((file) => file.root ?? []))) {
      const paths = files.filter((file) => file.root === root).map(({ path }) => path)
      for (const path of await this.trackedAmong(root, paths)) tracked.add(path)
    }
    for (const { path } of files) {
      if (tracked.has(path)) this.hiddenBefore.delete(path)
      else this.hiddenBefore.add(path)
    }
    return files
      .filter(({ path }) => !tracked.has(path))
      .map(({ path, root = this.workspace }) => ({ path, root }))
  }

  private async search(): Promise<string[]> {
    const { workspace, last } = this
    const started = performance.now()
    if (last.slowRuns < 2 || started - last.at > REUSE_MS) {
      const paths = await findSensitiveFiles(workspace)
      const at = performance.now()
      this.last = { paths, at, slowRuns: at - started > SLOW_SEARCH_MS ? last.slowRuns + 1 : 0 }
      return paths
    }
    const top = (await readdir(workspace)).map((name) => join(workspace, name)).filter(isSensitive)
    const paths = [...new Set([...top, ...last.paths])]
    const kinds = await Promise.all(paths.map(kindOf))
    return paths.filter((_path, index) => kinds[index] === 'file')
  }

  private async trackedAmong(root: string, paths: string[]): Promise<string[]> {
    // Where git cannot say, as in a broken repository, all of them stay hidden.
    const git = async (...args: string[]): Promise<string> =>
      (await this.git?.(root, ...args).catch(() => '')) ?? ''
    const listing = await git('ls-files', '--stage', '-z', '--', ...paths.map((path) => relative(root, path)))
    const tracked: string[] = []
    for (const [, hash, name = ''] of listing.matchAll(/\d+ (\w+) \d\t([^\0]+)\0/g)) {
      const path = join(root, name)
      // A command can put a name in the index, but not content that it could not read.
      const genuine =
        !this.hiddenBefore.has(path) || (await git('hash-object', '--no-filters', '--', name)).trim() === hash
      if (genuine) tracked.push(path)
    }
    return tracked
  }
}

import { execFile } from 'node:child_process'
import { basename, dirname, join, resolve } from 'node:path'
import { promisify } from 'node:util'
import { rootAbove } from '../workspace/places'
import { kindOf, realPathOf, smallText } from './disk'

const GIT_LIMIT_MS = 10_000

export interface Repository {
  /** The top of its working tree. */
  root: string
  /** The working tree's own folder in git, with its index. */
  own: string
  /** The folder with the objects, hooks and config. Only for a linked worktree is it another one. */
  common: string
}

/** Runs git outside the sandbox, and gives its output. */
export type Git = (cwd: string, ...args: string[]) => Promise<string>

export function gitAt(program: string | undefined): Git | undefined {
  if (program === undefined) return undefined
  // The file monitor is the one program from a repository's config that these calls could start.
  const flags = ['-c', 'core.fsmonitor=false', '--literal-pathspecs']
  return async (cwd, ...args) =>
    (await promisify(execFile)(program, [...flags, ...args], { cwd, timeout: GIT_LIMIT_MS })).stdout
}

/** A command can write a `.git` file, so the folder that one names counts only if it points back. */
export async function repositoryOf(workspace: string): Promise<Repository | undefined> {
  const root = await rootAbove(workspace)
  if (root === undefined) return undefined
  const entry = join(root, '.git')
  if ((await kindOf(entry)) === 'folder') return { root, own: entry, common: entry }

  const own = await namedIn(entry, /^gitdir: (.+)/, root)
  if (own === undefined) return undefined
  const submoduleOf = await namedIn(join(own, 'config'), /^[ \t]*worktree = (.+)/m, own)
  if (submoduleOf === root) return { root, own, common: own }
  const common = dirname(dirname(own))
  const linked =
    basename(dirname(own)) === 'worktrees' &&
    (await namedIn(join(own, 'gitdir'), /(.+)/, own)) === entry &&
    (await kindOf(join(common, 'HEAD'))) !== undefined
  return linked ? { root, own, common } : undefined
}

async function namedIn(file: string, pattern: RegExp, base: string): Promise<string | undefined> {
  const path = pattern.exec((await smallText(file)) ?? '')?.[1]
  return path === undefined || path.includes('\0') ? undefined : realPathOf(resolve(base, path.trim()))
}

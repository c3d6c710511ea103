import { cp, mkdir, mkdtemp, readdir, rm } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { cutLine } from '../workspace/lines'
import { displayPath } from '../workspace/paths'
import { kindOf, realPathOf } from './disk'
import { watchGitConfig } from './git-config'
import type { Git } from './repository'
import { inGit, protectedPaths, type Site, staysProtected } from './walls'

const WAY_OUT = 'That needs unsandboxed: true.'

/**
 * A wall needs something to stand on, and Loom makes nothing in a workspace. So what is protected but absent, and
 * git's config, are looked at after the command. The function that this gives does so, and resolves to notes.
 */
export async function planAftercare(site: Site, git: Git | undefined): Promise<() => Promise<string[]>> {
  const locked = (path: string): boolean => staysProtected(site, path)
  const guarded = protectedPaths(site).filter(locked)
  const kinds = await Promise.all(guarded.map(kindOf))
  const absent = guarded.filter((_path, index) => !kinds[index])

  const configs: (() => Promise<string[]>)[] = []
  for (const path of inGit(site, 'config').filter(locked)) {
    // Where it is read-only to the command, any change is the user's.
    const open = site.configurable || !(await kindOf(path))
    if (git && open) configs.push(await watchGitConfig(path, git, site.scratch.folder))
  }

  return async () => {
    const made = (await Promise.all(absent.map((path) => madeAt(path, git)))).flat()
    const notes = made.length > 0 ? [await setAside(made, site)] : []
    for (const takeBack of configs) {
      const keys = cutLine((await takeBack()).join(', '), 100)
      if (keys)
        notes.push(`[The sandbox took back from git's config what could run a program: ${keys}. ${WAY_OUT}]`)
    }
    return notes
  }
}

/** But for git's own work: the samples of `git init`, and the files of a checkout. */
async function madeAt(path: string, git: Git | undefined): Promise<string[]> {
  const kind = await kindOf(path)
  if (!kind || (await realPathOf(dirname(path))) !== dirname(path)) return []
  const name = basename(path)
  if (name === 'hooks' && kind === 'folder')
    return (await readdir(path)).filter((hook) => !hook.endsWith('.sample')).map((hook) => join(path, hook))
  // Git fails where there is no repository.
  const tracked = name.startsWith('.') && (await git?.(dirname(path), 'ls-files', '--', name).catch(() => ''))
  return tracked ? [] : [path]
}

/** Moved, not deleted: the user may have made it while the command ran. */
async function setAside(paths: string[], { workspace, outputFolder }: Site): Promise<string> {
  await mkdir(outputFolder, { recursive: true, mode: 0o700 })
  const folder = await mkdtemp(join(outputFolder, 'set-aside-'))
  for (const path of paths) {
    await cp(path, join(folder, basename(path)), { recursive: true, verbatimSymlinks: true })
    await rm(path, { recursive: true })
  }
  const names = cutLine(paths.map((path) => displayPath(workspace, path)).join(', '), 100)
  return `[A sandboxed command may not create ${names}, so Loom moved that to ${folder}. ${WAY_OUT}]`
}

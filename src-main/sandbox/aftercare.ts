import { mkdtemp, rename } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { cutLine } from '../workspace/lines'
import { displayPath } from '../workspace/paths'
import { entriesOf, kindOf, realPathOf } from './disk'
import { watchGitConfig } from './git-config'
import type { Git } from './repository'
import { inGit, protectedInGit, type Site, staysProtected } from './walls'

const WAY_OUT = 'That needs unsandboxed: true.'

/**
 * A wall needs something to stand on, and Loom makes nothing in a workspace. So what is protected in git but absent,
 * and git's config, are looked at after the command. The function that this gives does so, and resolves to notes.
 * Loom's own settings need no such care: new ones do nothing until the user trusts them.
 */
export async function planAftercare(site: Site, git: Git | undefined): Promise<() => Promise<string[]>> {
  const locked = (path: string): boolean => staysProtected(site, path)
  const shown = (path: string): string => displayPath(site.workspace, path)
  const guarded = protectedInGit(site).filter(locked)
  const kinds = await Promise.all(guarded.map(kindOf))
  const absent = guarded.filter((_path, index) => !kinds[index])

  const configs: Awaited<ReturnType<typeof watchGitConfig>>[] = []
  for (const path of inGit(site, 'config').filter(locked)) {
    // Where it is read-only to the command, any change is the user's.
    const open = site.configurable || !(await kindOf(path))
    if (git && open) configs.push(await watchGitConfig(path, git, site.scratch.folder))
  }

  return async () => {
    const notes: string[] = []
    for (const path of absent) {
      const made = await madeAt(path)
      if (made.length === 0) continue
      // Beside it, and not with the session: the user may have made it while the command ran.
      const folder = await mkdtemp(join(dirname(path), 'set-aside-'))
      for (const each of made) await rename(each, join(folder, basename(each)))
      const names = cutLine(made.map(shown).join(', '), 100)
      notes.push(
        `[A sandboxed command may not create ${names}, so Loom moved that to ${shown(folder)}. ${WAY_OUT}]`,
      )
    }
    for (const takeBack of configs) {
      const taken = await takeBack()
      if (!taken) continue
      const keys = cutLine(taken.keys.join(', '), 100)
      notes.push(
        `[The sandbox took back from git's config what could run a program: ${keys}. ${WAY_OUT} The changed config is kept as ${shown(taken.kept)}.]`,
      )
    }
    return notes
  }
}

/** But for the samples of `git init`. */
async function madeAt(path: string): Promise<string[]> {
  const kind = await kindOf(path)
  if (!kind || (await realPathOf(dirname(path))) !== dirname(path)) return []
  if (basename(path) !== 'hooks' || kind !== 'folder') return [path]
  return (await entriesOf(path))
    .filter(({ name }) => !name.endsWith('.sample'))
    .map(({ name }) => join(path, name))
}

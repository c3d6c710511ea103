import { homedir } from 'node:os'
import { join } from 'node:path'
import { WORKSPACE_SETTINGS } from '../policy/guards'
import { HOME_SECRETS } from '../policy/sensitive'
import { isInside } from '../workspace/paths'
import { temporaryFolders } from '../workspace/places'
import { kindOf, realPathsOf } from './disk'
import type { Repository } from './repository'
import type { Scratch } from './scratch'
import type { SecretFile } from './secret-files'

const SYSTEM_SECRETS = ['/etc/shadow', '/etc/gshadow']

/** What a command may do at a path and below it, unless a deeper wall says otherwise. */
export interface Wall {
  path: string
  allows: 'write' | 'read' | 'nothing'
  folder: boolean
}

export interface Site {
  workspace: string
  home: string
  outputFolder: string
  /** Of the active process. */
  packageFolder?: string
  /** Of the user's own skills. */
  skillFolders?: readonly string[]
  unlocked: readonly string[]
  repository: Repository | undefined
  /** Whether git may change the repository's config. */
  configurable: boolean
  secretFiles: SecretFile[]
  scratch: Scratch
}

/** Where a write would make git run something later, outside the sandbox. */
export function protectedInGit(site: Site): string[] {
  const own = site.repository?.own ?? join(site.workspace, '.git')
  return [join(own, 'commondir'), ...inGit(site, 'hooks')]
}

/** In the workspace's repository, and in the one that `git init` would make. */
export function inGit({ workspace, repository }: Site, name: string): string[] {
  const folders = new Set([repository?.common, join(workspace, '.git')])
  return [...folders].flatMap((folder) => (folder ? [join(folder, name)] : []))
}

/** An unlocked folder opens what is in it, unless it is as wide as the workspace or the user's home. */
export function isUnlocked({ unlocked, workspace }: Site, path: string): boolean {
  return unlocked.some(
    (open) => isInside(open, path) && !isInside(open, workspace) && !isInside(open, homedir()),
  )
}

/** To make or replace one file in a protected folder, a command needs the folder. */
export function staysProtected(site: Site, path: string): boolean {
  return !isUnlocked(site, path) && !site.unlocked.some((open) => isInside(path, open))
}

/** The walls in a system that is otherwise read-only, upper ones first. All stand at real paths that exist. */
export async function planWalls(site: Site): Promise<Wall[]> {
  const { workspace, repository, scratch } = site
  const walls = new Map<string, Wall['allows']>()
  const at = (path: string): Wall['allows'] =>
    allowsAt(
      [...walls].map(([above, allows]) => ({ path: above, allows })),
      path,
    )
  const set = (allows: Wall['allows'], paths: string[]): void => {
    for (const path of paths) walls.set(path, allows)
  }
  const writable = (paths: string[]): string[] => paths.filter((path) => at(path) === 'write')

  const temporary = await realPathsOf(temporaryFolders())
  set('write', temporary)
  set(
    'read',
    writable(await realPathsOf([homedir()])).filter((path) => !temporary.includes(path)),
  )
  set('write', [workspace])
  if (repository && !isInside(workspace, repository.common)) set('write', [repository.common])

  const gitEntry =
    repository && repository.own !== join(repository.root, '.git') ? [join(repository.root, '.git')] : []
  const config = site.configurable ? [] : inGit(site, 'config')
  const settings = WORKSPACE_SETTINGS.map((name) => join(workspace, name))
  const guarded = await realPathsOf([...settings, ...protectedInGit(site), ...gitEntry, ...config])
  set('read', writable(guarded.filter((path) => staysProtected(site, path))))

  const secrets = [
    ...HOME_SECRETS.map((name) => join(homedir(), name)),
    ...SYSTEM_SECRETS,
    ...site.secretFiles.map(({ path }) => path),
  ]
  set(
    'nothing',
    (await realPathsOf(secrets)).filter((path) => !isUnlocked(site, path)),
  )
  const opened = await realPathsOf(site.unlocked)
  for (const path of opened.filter((each) => isUnlocked(site, each) && at(each) === 'nothing'))
    set(isInside(workspace, path) ? 'write' : 'read', [path])

  for (const home of await realPathsOf([site.home])) {
    set(isUnlocked(site, home) ? 'read' : 'nothing', [home])
    const inHome = [...walls].filter(([path]) => path !== home && isInside(home, path))
    set(
      'read',
      inHome.filter(([, allows]) => allows !== 'nothing').map(([path]) => path),
    )
    set(
      'read',
      opened.filter((path) => isInside(home, path) && isUnlocked(site, path)),
    )
  }
  set('read', await realPathsOf([site.outputFolder]))
  const skills = (site.skillFolders ?? []).filter((path) => path !== workspace)
  const lent = await realPathsOf([...skills, ...(site.packageFolder ? [site.packageFolder] : [])])
  set(
    'read',
    lent.filter((path) => at(path) !== 'write' || !isInside(workspace, path) || staysProtected(site, path)),
  )
  set('nothing', [scratch.root])
  set('read', [scratch.folder])
  set('write', [scratch.cache, scratch.cargo])

  return upperFirst(
    await Promise.all(
      [...walls].map(async ([path, allows]) => ({ path, allows, folder: (await kindOf(path)) === 'folder' })),
    ),
  )
}

export function upperFirst<Each extends Pick<Wall, 'path'>>(walls: Each[]): Each[] {
  return walls.toSorted((a, b) => a.path.length - b.path.length)
}

export function allowsAt(walls: Omit<Wall, 'folder'>[], path: string): Wall['allows'] {
  return upperFirst(walls.filter((wall) => isInside(wall.path, path))).at(-1)?.allows ?? 'read'
}

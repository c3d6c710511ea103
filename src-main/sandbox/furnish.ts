import { symlink, writeFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join, relative, resolve } from 'node:path'
import { gitSettings } from '../shell/git-settings'
import { unlessCode } from '../workspace/paths'
import { realPathOf, smallText } from './disk'
import type { Git } from './repository'
import type { Scratch } from './scratch'
import type { SecretFile } from './secret-files'
import { allowsAt, type Site, type Wall } from './walls'

/** Each variable's folder within the workspace's cache. */
const CACHES = {
  XDG_CACHE_HOME: '.',
  npm_config_cache: 'npm',
  YARN_GLOBAL_FOLDER: 'yarn-berry',
  BUN_INSTALL_CACHE_DIR: 'bun',
  DENO_DIR: 'deno',
  PIP_CACHE_DIR: 'pip',
  UV_CACHE_DIR: 'uv',
  POETRY_CACHE_DIR: 'pypoetry',
  GOCACHE: 'go-build',
  GOPATH: 'go',
  GOMODCACHE: 'go/pkg/mod',
  GRADLE_USER_HOME: 'gradle',
  COMPOSER_CACHE_DIR: 'composer',
}

const NPM_SECRET = /^\s*([#;]|\/\/|[^=]*(auth|token|password|secret|key|otp|proxy)[^=]*=)|:\/\/[^/\s]*@/i

/** The user's own caches stay read-only: what a command put there would later run outside the sandbox. */
export async function cacheVariables(
  { cache, cargo }: Scratch,
  env: NodeJS.ProcessEnv,
): Promise<NodeJS.ProcessEnv> {
  const config = await realPathOf(join(env.CARGO_HOME ?? join(homedir(), '.cargo'), 'config.toml'))
  if (config) await unlessCode(symlink(config, join(cargo, 'config.toml')), ['EEXIST'])
  const folders = Object.entries(CACHES).map(([name, folder]) => [name, join(cache, folder)] as const)
  return { ...Object.fromEntries(folders), CARGO_HOME: cargo }
}

/** A copy of the user's .npmrc without its logins, so that their registry still applies. */
export async function npmrcWithoutLogins({ folder }: Scratch, npmrc: string): Promise<string> {
  const lines = (await smallText(npmrc))?.split(/\r\n?|\n/) ?? []
  const copy = join(folder, 'npmrc')
  await writeFile(copy, lines.filter((line) => !NPM_SECRET.test(line)).join('\n'))
  return copy
}

/** Has git ignore the hidden files. Otherwise `git add -A` and `git stash -u` would fail on them. */
export async function gitIgnoring(
  files: SecretFile[],
  { scratch, repository }: Site,
  walls: Wall[],
  env: NodeJS.ProcessEnv,
  git: Git | undefined,
): Promise<NodeJS.ProcessEnv> {
  if (files.length === 0 || !git) return {}
  const top = repository?.root ?? '/'
  // Git fails where the key is not set.
  const configured = await git(top, 'config', '--path', 'core.excludesFile').catch(() => '')
  const standard = join(env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git', 'ignore')
  const own = await realPathOf(resolve(top, configured.trim() || standard))
  // The repository's setting could name a secret, also in the folders that the sandbox has anew.
  const kept =
    own && !/^\/(proc|run|dev)\//.test(own) && allowsAt(walls, own) !== 'nothing' ? await smallText(own) : ''
  const patterns = files.map(
    ({ path, root }) =>
      `/${relative(root, path)
        .replace(/[\\*?[ ]/g, '\\$&')
        .replace(/[\r\n]/g, '?')}`,
  )
  const list = join(scratch.folder, 'git-ignore')
  await writeFile(list, [kept ?? '', ...patterns, ''].join('\n'))
  return gitSettings(env, { 'core.excludesFile': list })
}

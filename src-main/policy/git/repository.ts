import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { isComputed } from '../commands/computed'
import { probe } from '../commands/probe'
import { locate, remember, type Survey } from '../commands/survey'

/** Whatever a repository's config says, a question to git starts no hook, fetches nothing and writes nothing. */
const INERT_FLAGS = ['--no-pager', '-c', 'core.fsmonitor=false', '-c', 'core.hooksPath=/dev/null']
const INERT_VARIABLES = {
  GIT_OPTIONAL_LOCKS: '0',
  GIT_NO_LAZY_FETCH: '1',
  GIT_ALLOW_PROTOCOL: 'none',
  GIT_TRACE2: '0',
  GIT_TRACE2_EVENT: '0',
  GIT_TRACE2_PERF: '0',
}

const RUNS_ON_READING =
  /^(core\.(fsmonitor|worktree|alternaterefscommand)|diff\.(external|.+\.(command|textconv))|filter\..+\.(clean|smudge|process)|gpg\.(.+\.)?(program|defaultkeycommand)|merge\..+\.driver|hook\..+)$/s
const RUNS_ON_FETCHING =
  /^(core\.(sshcommand|askpass|gitproxy)|remote\..+\.(uploadpack|vcs)|credential\.(.+\.)?helper|protocol\.(.+\.)?allow)$/s
const STARTS_NOTHING = /^(true|false|git-lfs (clean -- %f|smudge -- %f|filter-process))$/
const MAX_SUBMODULES = 20

export interface Setting {
  /** The repository's own, not the user's. */
  local: boolean
  /** In lower case, but for a remote's or a branch's name. */
  key: string
  value: string
}

/** Questions to git about the repository that a command would work in. */
export class Repository {
  constructor(
    private readonly survey: Survey,
    readonly folder: string,
    private readonly location: string[] = [],
  ) {}

  ask(args: string[], variables: Record<string, string> = {}): Promise<string | undefined> {
    const { survey, folder, location } = this
    if (isComputed(folder)) return Promise.resolve(undefined)
    const all = ['-C', folder, ...location, ...INERT_FLAGS, ...args]
    // Not started in the workspace, where Windows would look for git first.
    return remember(survey, JSON.stringify([all, variables]), () =>
      probe('git', all, this.start(), { ...survey.environment, ...variables, ...INERT_VARIABLES }),
    )
  }

  /** With the flags and variables by which the command adds to it. They are passed to no other question. */
  async config(flags: string[] = [], variables: Record<string, string> = {}): Promise<Setting[] | undefined> {
    const listed = await this.ask([...flags, 'config', '--list', '--show-scope', '-z'], variables)
    if (listed === undefined) return undefined
    return [...listed.matchAll(/([^\0]*)\0([^\0\n]*)(?:\n([^\0]*))?\0/g)].map(
      ([, scope, key = '', value = 'true']) => ({
        local: scope === 'local' || scope === 'worktree',
        key,
        value,
      }),
    )
  }

  /** Undefined outside a repository. */
  async places(): Promise<{ top: string; data: string } | undefined> {
    const [data, up = ''] =
      (await this.ask(['rev-parse', '--git-common-dir', '--show-cdup']))?.split('\n') ?? []
    return data ? { top: resolve(this.folder, up), data: resolve(this.folder, data) } : undefined
  }

  /** A folder that came in an archive, or a bare repository inside a clone, brings a config and hooks of its own. */
  async runsOwnCode({ isSubmodule = false } = {}): Promise<boolean> {
    const [config, places] = await Promise.all([this.config(), this.places()])
    if (!config) return true
    if (!places) return false
    const own = config.filter(
      ({ local, key, value }) =>
        local && !STARTS_NOTHING.test(value) && !(isSubmodule && key === 'core.worktree'),
    )
    const fetchesLazily = config.some(({ key }) => /\.promisor$|^extensions\.partialclone$/.test(key))
    if (own.some(({ key }) => RUNS_ON_READING.test(key) || (fetchesLazily && RUNS_ON_FETCHING.test(key))))
      return true

    const hooks = config
      .filter(({ key, value }) => key === 'core.hookspath' && value !== '/dev/null')
      .map(({ value }) => value)
    for (const folder of [join(places.data, 'hooks'), ...hooks]) {
      if ((await locate(this.survey, places.top, `${folder}/post-index-change`)).exists) return true
    }
    const index = await this.index()
    if (index === undefined) return !config.some(({ key, value }) => key === 'core.bare' && value === 'true')
    const submodules = [...`\0${index}`.matchAll(/\x00160000 [^\t]+\t([^\0]+)/g)].map(([, path = '']) =>
      resolve(this.folder, path),
    )
    if (submodules.length > MAX_SUBMODULES) return true
    for (const path of submodules) {
      const { exists, path: real } = await locate(this.survey, path, '.git')
      if (
        exists &&
        (!real.startsWith(path) ||
          (await new Repository(this.survey, path).runsOwnCode({ isSubmodule: true })))
      )
        return true
    }
    return false
  }

  /** `mode hash stage<tab>path` for each tracked file, with paths from `folder`. */
  index(): Promise<string | undefined> {
    return this.ask(['ls-files', '--stage', '-z', '--', ':/'])
  }

  /** Absolute paths. Ignored files are among them, unless a flag leaves them out. */
  async untracked(flags: string[], pathspecs: string[]): Promise<string[] | undefined> {
    const listed = await this.ask(['ls-files', '--others', '-z', ...flags, '--', ...pathspecs])
    return listed?.split('\0').flatMap((name) => (name ? [resolve(this.folder, name)] : []))
  }

  private start(): string {
    return process.platform === 'win32' ? (process.env.SystemRoot ?? homedir()) : '/'
  }
}

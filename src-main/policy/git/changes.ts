import { isComputed } from '../commands/computed'
import { insideOf } from '../commands/files'
import { Options } from '../commands/options'
import type { Concern, Touch } from '../commands/part'
import type { Survey } from '../commands/survey'
import type { Repository } from './repository'

/** Settings that start no program and send nothing elsewhere. Any other may. */
export const HARMLESS_SETTING =
  /^(user\.(name|email)|(color|advice|i18n|column)\..+|init\.defaultbranch|core\.(autocrlf|eol|filemode|ignorecase|quotepath|safecrlf|longpaths|abbrev)|pull\.(rebase|ff)|push\.(default|autosetupremote)|fetch\.prune|(commit|tag)\.gpgsign|merge\.(ff|conflictstyle)|rebase\.(autostash|autosquash)|diff\.(renames|algorithm|noprefix)|log\.(date|decorate))$/i

export function configOptions(args: string[]): { key: string; value: string | undefined; options: Options } {
  const options = new Options(args, '-f --file --type --default --comment')
  const [key = '', value] = options.operands.slice(/^(set|unset)$/.test(options.operands[0] ?? '') ? 1 : 0)
  return { key, value, options }
}

/** For a subcommand that does not only read. */
export function concernOfChange(name: string, args: string[]): Concern | undefined {
  const options = new Options(args)
  const [first = ''] = options.operands
  if (name === 'config') {
    const config = configOptions(args)
    if (config.options.has('--get --get-all --get-regexp --list -l') && config.options.operands.length < 2)
      return undefined
    if (
      HARMLESS_SETTING.test(config.key) &&
      config.options.hasOnly('--local --global --add --unset --replace-all --bool')
    )
      return undefined
    return {
      level: 'guarded',
      reason: "changes git's config, where a setting can run programs or redirect a push.",
    }
  }
  if (name === 'remote' && options.has('--mirror'))
    return { level: 'guarded', reason: 'makes each push to that remote a forced one.' }
  if (/^credential(-|$)/.test(name))
    return { level: 'guarded', reason: "reads or changes the user's stored logins." }
  const destroys =
    (name === 'stash' && /^(drop|clear)$/.test(first)) ||
    (name === 'reflog' && /^(expire|delete|drop)$/.test(first)) ||
    (name === 'gc' && options.has('--prune')) ||
    (name === 'update-ref' && options.has('-d')) ||
    (/^(prune|filter-branch|filter-repo)$/.test(name) && !options.has('-n --dry-run'))
  return destroys
    ? { level: 'explicit', reason: "destroys history that Loom's undo cannot bring back." }
    : undefined
}

/** The untracked files, sensitive or closed by a rule, that a command deletes or takes in without naming them. */
export async function sweptFiles(
  survey: Survey,
  repository: Repository,
  name: string,
  args: string[],
): Promise<Touch[]> {
  const options = new Options(args, name === 'clean' ? '-e --exclude' : '-m --message')
  const isStash = name === 'stash' && /^(push|save|-.*)$/.test(args[0] ?? '')
  const sweeps =
    (name === 'clean' && !options.has('-n --dry-run')) ||
    (name === 'add' && options.has('-f --force')) ||
    (isStash && options.has('-a --all -u --include-untracked'))
  if (!sweeps) return []
  const { top = repository.folder } = (await repository.places()) ?? {}
  const { touches } = await insideOf(survey, [
    { path: top, spelled: top, use: name === 'add' ? 'reads' : 'uses' },
  ])
  if (touches.length === 0) return []

  const takesIgnored = name === 'add' || options.has(isStash ? '-a --all' : '-x -X')
  // To `clean -X`, a pattern of -e names more to delete.
  const spared = options.has('-X') ? [] : options.values('-e --exclude')
  const given = args[0] === 'save' ? [] : options.operands.slice(args[0] === 'push' ? 1 : 0)
  const whole = name === 'clean' ? '.' : ':/'
  const taken = await repository.untracked(
    [...(takesIgnored ? [] : ['--exclude-standard']), ...spared.map((pattern) => `--exclude=${pattern}`)],
    given.length === 0 || args.some(isComputed) ? [whole] : given,
  )
  const paths = new Set(taken)
  return touches.filter(({ path }) => !taken || paths.has(path))
}

/** The shell commands that git is told to run. */
export function scriptsOf(name: string, args: string[]): string[] {
  const valuesOf = (flags: string): string[] => new Options(args, flags).values(flags)
  const after = (word: string): string[] =>
    args.includes(word)
      ? [new Options(args.slice(args.indexOf(word) + 1), '', { leading: true }).operands.join(' ')]
      : []
  if (name === 'rebase') return valuesOf('-x --exec')
  if (name === 'difftool') return valuesOf('-x --extcmd')
  if (name === 'submodule') return after('foreach')
  if (name === 'bisect') return after('run')
  if (name === 'for-each-repo')
    return [`git ${new Options(args, '--config', { leading: true }).operands.join(' ')}`]
  if (name === 'filter-branch')
    return valuesOf('--tree-filter --index-filter --env-filter --msg-filter --commit-filter --setup')
  if (/^(fetch|pull|clone|ls-remote|archive|push)$/.test(name))
    return valuesOf('--upload-pack --receive-pack --exec')
  return []
}

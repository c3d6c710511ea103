import { join } from 'node:path'
import { isComputed, quoted, shown } from '../commands/computed'
import { insideOf, pathsIn, touchesOf } from '../commands/files'
import { Options, setOf } from '../commands/options'
import type { Part, Use } from '../commands/part'
import { type Call, isNear, locate, type Survey, unclear } from '../commands/survey'
import { concernOfChange, configOptions, HARMLESS_SETTING, scriptsOf, sweptFiles } from './changes'
import { mayRunPlantedCode, pushesIntoCode } from './planted'
import { concernOfPush, isPush } from './push'
import { onlyReads, printedFiles, printsContent } from './reading'
import { Repository, type Setting } from './repository'

const VALUED = '-C -c --git-dir --work-tree --namespace --config-env --super-prefix --attr-source'
const HARMLESS = '-C -c -P --no-pager --no-optional-locks --literal-pathspecs --version -v'
const CONFIG_VARIABLE = /^(GIT_CONFIG.*|GIT_DIR|GIT_COMMON_DIR|HOME|XDG_CONFIG_HOME)$/

/** Git's own, which no alias replaces, and which start no program that their arguments name. */
const EVERYDAY = setOf(
  'add commit push pull fetch checkout switch restore reset merge rebase cherry-pick revert branch tag stash remote rm mv init clone config',
)
const SEES_ONLY_NAMES = setOf(
  'status ls-files ls-tree check-ignore check-attr rev-parse rev-list branch tag remote push fetch pull merge reset',
)

interface Invocation {
  name: string
  args: string[]
  globals: Options
  repository: Repository
  config(): Promise<Setting[] | undefined>
  /** Neither a flag nor a variable changes how git behaves. */
  isPlain: boolean
}

/** Adds what a git command reaches and risks to its part. True where it only reads. */
export async function inspectGit(
  survey: Survey,
  call: Call,
  part: Part,
  program: string,
  isGenuine: boolean,
): Promise<boolean> {
  const given = [...(program === 'git' ? [] : [program.slice('git-'.length)]), ...call.words.slice(1)]
  const git = await invocationOf(survey, call, given, isGenuine && program === 'git')
  const { name, args, globals, repository, isPlain } = git
  part.spellings.push(['git', name, ...args].map(shown))
  if (name === '') return isPlain
  if (isComputed(name)) part.concerns.push({ ...unclear('has a computed subcommand'), level: 'guarded' })

  const reads = onlyReads(name, args)
  if (!reads && !EVERYDAY.has(name) && (await followAlias(survey, call, part, git, given))) return false
  const frame = { ...call, outer: [...call.outer, call.text] }
  const scripts = [
    ...scriptsOf(name, args),
    ...globals
      .values('-c')
      .flatMap((setting) => /^core\.(?:fsmonitor|sshcommand|pager|editor)=(.*)/is.exec(setting)?.[1] ?? []),
  ]
  for (const script of scripts)
    await survey.runScript(script, { ...call.world, cwd: repository.folder, args: undefined }, frame)

  const pushes = isPush(name, args)
  const concern = pushes
    ? concernOfPush(args, await git.config(), isPlain && call.plain)
    : reads
      ? undefined
      : concernOfChange(name, args)
  if (concern) part.concerns.push(concern)
  const staysNear = await addPaths(survey, part, git, reads)
  const isSafe = reads && isPlain && !args.some(isComputed) && !(await repository.runsOwnCode())
  part.touches.push(...(await printedFiles(survey, repository, name, args, isSafe)))
  part.touches.push(...(await sweptFiles(survey, repository, name, args)))

  const isContained = scripts.length === 0 && (pushes || staysNear) && !/^(clone|init)$/.test(name)
  const isOnlyGit = isPlain && isContained && (isSafe || EVERYDAY.has(name))
  if (isOnlyGit && !(pushes && (await pushesIntoCode(survey, repository, args))))
    part.git = { pushes, mayRunCode: !isSafe && (await mayRunPlantedCode(survey, repository, name)) }
  if (name === 'config' && concern) {
    const { data = join(repository.folder, '.git') } = (await repository.places()) ?? {}
    part.unlocks = [join(data, 'config')]
  }
  if (name === 'add' || name === 'commit') survey.git.staged = true
  const { key, value } = configOptions(args)
  if (name === 'config' && !reads && value !== undefined && /^\w+\..*\w$/.test(key))
    survey.git.settings.push('-c', `${key}=${value}`)
  return isSafe && staysNear
}

async function invocationOf(
  survey: Survey,
  { world }: Call,
  given: string[],
  isGenuine: boolean,
): Promise<Invocation> {
  const globals = new Options(given, VALUED, { leading: true })
  const [name = '', ...args] = globals.operands
  let folder = (await locate(survey, world.cwd, '.')).path
  for (const step of globals.values('-C')) folder = (await locate(survey, folder, step || '.')).path
  const repository = new Repository(
    survey,
    folder,
    globals.values('--git-dir').map((path) => `--git-dir=${path}`),
  )
  const settings = globals.values('-c')
  const flags = [
    ...settings.flatMap((setting) => ['-c', setting]),
    ...globals.values('--config-env').map((setting) => `--config-env=${setting}`),
  ]
  const isPassed = (variable: string): boolean =>
    CONFIG_VARIABLE.test(variable) ||
    flags.some(
      (flag) =>
        flag.startsWith('--config-env') &&
        flag.endsWith(`=${variable}`) &&
        !/^(PATH|LD_|DYLD_|GIT_)/i.test(variable),
    )
  const variables = Object.fromEntries(
    Object.entries(world.variables).filter(([variable]) => isPassed(variable)),
  )
  const isPlain =
    isGenuine &&
    globals.hasOnly(HARMLESS) &&
    Object.keys(variables).length === 0 &&
    !isComputed(folder) &&
    settings.every(
      (setting) => HARMLESS_SETTING.test(setting.split('=')[0] ?? '') || setting === 'core.pager=cat',
    )
  // A folder that an earlier part will make has no config yet, but the command's own settings still count.
  const source = (await locate(survey, folder, '.')).exists
    ? repository
    : new Repository(survey, survey.policy.workspace)
  return {
    name,
    args,
    globals,
    repository,
    isPlain: isPlain && source === repository,
    config: () => source.config([...survey.git.settings, ...flags], variables),
  }
}

/** True where the subcommand is an alias, which is then judged by what it stands for. */
async function followAlias(
  survey: Survey,
  call: Call,
  part: Part,
  { name, args, repository, config }: Invocation,
  given: string[],
): Promise<boolean> {
  const settings = await config()
  const alias = settings?.findLast(({ key }) => key === `alias.${name.toLowerCase()}`)?.value
  const guesses = settings?.some(
    ({ key, value }) => key === 'help.autocorrect' && !/^(0|false|never|show)$/.test(value),
  )
  if (settings && alias === undefined && !guesses) return false
  if (
    (await new Repository(survey, survey.policy.workspace).ask(['--list-cmds=main,others']))
      ?.split('\n')
      .includes(name)
  )
    return false
  if (alias === undefined) {
    part.concerns.push({ ...unclear('is not a subcommand that git is known to have'), level: 'guarded' })
    return false
  }
  const globals = given.slice(0, given.length - args.length - 1)
  const frame = { ...call, outer: [...call.outer, call.text], covered: true }
  if (alias.startsWith('!'))
    await survey.runScript(
      `${alias.slice(1)} ${quoted(args)}`,
      { ...call.world, cwd: repository.folder, args },
      frame,
    )
  else await survey.runScript(`git ${quoted(globals)} ${alias} ${quoted(args)}`, call.world, frame)
  return true
}

/** True where all of them are free to read. */
async function addPaths(
  survey: Survey,
  part: Part,
  { name, args, repository }: Invocation,
  reads: boolean,
): Promise<boolean> {
  const { folder } = repository
  const prose = /^(commit|tag|stash|merge|notes)$/.test(name)
    ? '-m --message'
    : name === 'grep' || name === 'clean'
      ? '-e --exclude'
      : reads && name !== 'blame'
        ? '-S -G --grep --author --format --pretty'
        : ''
  const options = new Options(
    args,
    `${prose} ${name === 'commit' || name === 'tag' ? '-F' : name === 'blame' ? '-S -L' : '-L'}`,
  )
  const operands = options.operands
    .slice(name === 'grep' && !options.has('-e') ? 1 : 0)
    .filter((word) => !/^:(\(exclude|[!^])/.test(word))
  const values = options.flags.flatMap(({ name: flag, value }) =>
    value === undefined || prose.split(' ').includes(flag) ? [] : [value],
  )
  const showsNoContent =
    /^(log|diff|show|shortlog)$/.test(name) &&
    !printsContent(name, args) &&
    !args.some((arg) => arg.includes(':'))
  const onlyNames =
    SEES_ONLY_NAMES.has(name) ||
    showsNoContent ||
    (name === 'rm' && options.has('--cached')) ||
    (name === 'restore' && options.hasOnly('--staged') && options.has('--staged'))
  const use: Use = onlyNames ? 'lists' : reads || /^(add|commit)$/.test(name) ? 'reads' : 'uses'
  const touches = [
    ...(await touchesOf(survey, folder, operands.flatMap(pathsIn), use, { ifLikely: true })),
    ...(await touchesOf(survey, folder, values.flatMap(pathsIn), reads ? 'reads' : 'uses', {
      ifLikely: true,
    })),
    ...(await touchesOf(survey, folder, new Options(args, '--output').values('--output'), 'writes')),
    // In `rev:path`, the file need not be there any more.
    ...(await touchesOf(
      survey,
      folder,
      reads && !onlyNames
        ? operands.map((word) => word.slice(word.lastIndexOf(':') + 1)).filter((word) => !word.includes('..'))
        : [],
      'reads',
    )),
  ]
  part.touches.push(...touches)
  if (options.has('--no-index --no-exclude-standard')) {
    part.touches.push(
      ...(
        await insideOf(
          survey,
          await touchesOf(survey, folder, operands.length > 0 ? operands : ['.'], 'reads'),
        )
      ).touches,
    )
  }
  return [folder, ...touches.map(({ path }) => path)].every((path) => isNear(survey.policy, path))
}

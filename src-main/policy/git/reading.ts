import { resolve } from 'node:path'
import { Pacer } from '../../workspace/pacer'
import { Options, setOf, tableOf } from '../commands/options'
import type { Touch } from '../commands/part'
import type { Survey } from '../commands/survey'
import { closedByRule } from '../rules'
import { isSensitive } from '../sensitive'
import type { Repository } from './repository'

const READERS =
  setOf(`status diff log show blame annotate shortlog describe rev-parse rev-list ls-files ls-tree cat-file grep
  merge-base name-rev show-ref for-each-ref count-objects check-ignore check-attr diff-tree diff-index diff-files whatchanged
  cherry show-branch version`)

const HARMFUL =
  '--output --ext-diff --textconv --filters --open-files-in-pager --no-index --untracked --no-exclude-standard --batch --batch-command --batch-all-objects --stdin --help --exclude-from --contents --ignore-revs-file --recurse-submodules --submodule'
const LIST_FILTERS = '--contains --no-contains --merged --no-merged --points-at'
const LIST_FLAGS = `${LIST_FILTERS} -l --list --sort --format --color --no-color --column --no-column -i`

type Test = (options: Options) => boolean

const lists =
  (flags: string): Test =>
  (options) =>
    options.hasOnly(`${LIST_FLAGS} ${flags}`) &&
    (options.operands.length === 0 || options.has(`-l --list ${LIST_FILTERS}`))
const startsWith =
  (words: string): Test =>
  ({ operands: [first = ''] }) =>
    words.split(',').includes(first)

/** These read in some forms, and write in others. */
const SOMETIMES = tableOf<Test>({
  branch: lists('-a --all -r --remotes -v --verbose --show-current --no-abbrev'),
  tag: lists('-n -1 -2 -3 -5 -9'),
  remote: startsWith(',get-url'),
  stash: ({ operands: [first = ''], flags }) =>
    /^(list|show)$/.test(first) && !flags.some(({ name }) => /^(-m|--message)$/.test(name)),
  reflog: ({ operands: [first = 'show'] }) => /^(show|HEAD|list|exists)$/.test(first),
  worktree: startsWith('list'),
  submodule: startsWith(',status'),
  'symbolic-ref': (options) => options.operands.length === 1 && options.hasOnly('--short -q --quiet'),
  config: (options) =>
    options.hasOnly(
      '--get --get-all --get-regexp -l --list --local --global --system --show-origin --show-scope --name-only --bool -z',
    ) &&
    (options.has('--get --get-all --get-regexp -l --list') ||
      /^(get|list)$/.test(options.operands[0] ?? '') ||
      (options.operands.length === 1 && options.operands[0] !== 'edit')),
})

export function onlyReads(name: string, args: string[]): boolean {
  // A flag's value may be `--`, so flags are looked for after it too.
  const all = new Options(args.filter((arg) => arg !== '--'))
  if (all.has(HARMFUL) || (name === 'grep' && all.has('-O -f'))) return false
  if (name === 'stash' && args[0]?.startsWith('-')) return false
  if (
    name === 'config' &&
    args.some(
      (arg, at) => arg.startsWith('-') && args.slice(0, at).some((earlier) => !earlier.startsWith('-')),
    )
  )
    return false
  return READERS.has(name) || (SOMETIMES.get(name)?.(new Options(args, '--sort --format')) ?? false)
}

const PATCH_FLAGS =
  '-p -u --patch -U --unified -c --cc --word-diff --word-diff-regex --color-words -L -W --function-context --patch-with-stat --patch-with-raw --binary --check --remerge-diff --diff-merges --dd'
const SUMMARY_FLAGS =
  '--stat --shortstat --numstat --name-only --name-status --summary --raw -s --no-patch --quiet'

const UNCOMMITTED = [
  ['diff', '--name-only', '-z', '--no-renames', '--no-relative', 'HEAD', '--'],
  ['ls-files', '-z', '--others', '--exclude-standard', '--full-name', '--', ':/'],
]

export function printsContent(name: string, args: string[]): boolean {
  const options = new Options(args, '-S -G -n')
  const hasPatch = options.flags.some(
    (flag) => flag.name !== '--color' && new Options([flag.name]).has(PATCH_FLAGS),
  )
  if (name === 'diff' || name === 'show') return hasPatch || !options.has(SUMMARY_FLAGS)
  if (
    /^(log|whatchanged|reflog|diff-.+)$/.test(name) ||
    (name === 'stash' && /^(show|list)$/.test(args[0] ?? ''))
  )
    return hasPatch
  if (name === 'status') return options.has('-v --verbose')
  // These show each change as they ask about it, or hand it to an editor.
  if (/^(add|stage|commit|checkout|restore|reset|stash)$/.test(name)) {
    const shows = name === 'commit' ? '-v --verbose' : /^(add|stage)$/.test(name) ? '-i -e --edit' : ''
    return new Options(args, '-m --message -b -B -F').has(`-p --patch --interactive ${shows}`)
  }
  return /^(grep|archive|format-patch|fast-export|range-diff)$/.test(name)
}

/** The sensitive or closed files whose content a command would print. `isSafe`: git may be asked with its arguments. */
export async function printedFiles(
  survey: Survey,
  repository: Repository,
  name: string,
  args: string[],
  isSafe: boolean,
): Promise<Touch[]> {
  const { folder } = repository
  const { top = folder } = (await repository.places()) ?? {}
  const isClosed = closedByRule(survey.policy, 'reads')
  const names: [base: string, list: string | undefined][] = []

  const hashes = args.filter((arg) => /^[0-9a-f]{4,64}$/.test(arg))
  if (/^(show|cat-file|diff|grep)$/.test(name) && hashes.length > 0) {
    const index = (await repository.index()) ?? ''
    names.push([
      folder,
      hashes
        .flatMap((hash) =>
          [...index.matchAll(new RegExp(` ${hash}\\w* \\d\t([^\0]+)`, 'g'))].map(([, path]) => path),
        )
        .join('\0'),
    ])
  }
  const showsOnlyFiles = name === 'show' && args.length > 0 && args.every((arg) => /^[^-:][^{]*:/.test(arg))
  if (printsContent(name, args) && !showsOnlyFiles) {
    const { staged } = survey.git
    const question = isSafe && !(staged && name === 'grep') ? questionFor(name, args) : undefined
    // After an earlier add or commit, it may also print whatever differs from the last commit now.
    const questions = question ? [question, ...(staged ? UNCOMMITTED : [])] : []
    const answers = await Promise.all(questions.map((each) => repository.ask(each)))
    if (question && !answers.includes(undefined))
      names.push([name === 'grep' ? folder : top, answers.join('\0')])
    else
      names.push([
        folder,
        await repository.ask([
          'ls-files',
          '-z',
          '--cached',
          ...(staged || args.includes('--untracked') ? ['--others', '--exclude-standard'] : []),
          '--',
          ':/',
        ]),
      ])
  }

  const touches: Touch[] = []
  const pacer = new Pacer()
  for (const [base, list = ''] of names) {
    for (const listed of new Set(list.split('\0'))) {
      const path = resolve(base, name === 'grep' ? listed.replace(/^[^:]*:/, '') : listed.trim())
      if (listed && (isSensitive(path) || isClosed(path)))
        touches.push({ path, spelled: path, use: 'reads', indirect: true })
      if (pacer.due) await pacer.rest()
    }
  }
  return touches
}

/** The same command, made to list the files in place of their content. */
function questionFor(name: string, args: string[]): string[] | undefined {
  if (name === 'grep')
    return new Options(args, '-e').has('-q --quiet -L --files-without-match')
      ? undefined
      : ['grep', '-l', '-z', ...args]
  if (name === 'status' || name === 'reflog') return undefined
  const [start, given] = name === 'stash' ? [[name, args[0] ?? ''], args.slice(1)] : [[name], args]
  const kept = given.filter(
    (arg) => !/^--(graph|oneline|relative.*|line-prefix=.*|(format|pretty)(=.*)?)$/s.test(arg),
  )
  if (new Options(kept).has('-s --no-patch --quiet --line-prefix')) return undefined
  return [
    ...start,
    '--name-only',
    '-z',
    '--no-renames',
    '--no-ext-diff',
    '--no-textconv',
    ...(/^(diff|stash)/.test(name) ? [] : ['--format=']),
    ...kept,
  ]
}

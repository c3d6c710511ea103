import { COMPUTED, DOWNLOADED, isComputed } from './computed'
import { Options, tableOf } from './options'
import { type Call, TooComplex } from './survey'

const MAX_FILLED = 1_000_000

interface Wrapper {
  /** Flags that take a value. */
  valued?: string
  /** Operands before the command. */
  skip?: number
  /** With no flags but these, it adds nothing to what the command does. */
  harmless?: string
  /** Flags whose value is a script. */
  scripts?: string
  /** Its operands are joined into a script. */
  joins?: boolean
  /** Flags whose value is the folder to run in. */
  folder?: string
}

const WRAPPERS = tableOf<Wrapper>({
  'command builtin': { harmless: '-p' },
  exec: { valued: '-a', harmless: '' },
  env: {
    valued: '-u --unset -C --chdir -S --split-string -P -a --argv0',
    harmless: '',
    folder: '-C --chdir',
    scripts: '-S --split-string',
  },
  'timeout gtimeout': {
    valued: '-s --signal -k --kill-after',
    skip: 1,
    harmless: '-s --signal -k --kill-after --foreground --preserve-status',
  },
  nice: { valued: '-n --adjustment', harmless: '-n --adjustment' },
  nohup: { harmless: '' },
  time: { valued: '-f --format -o --output', harmless: '-p -v -l' },
  stdbuf: { valued: '-i -o -e', harmless: '-i -o -e' },
  xargs: {
    valued: '-a --arg-file -d --delimiter -E -I -J -L -n --max-args -P --max-procs -s',
    harmless: '-0 --null -r --no-run-if-empty -d -I -L -n --max-args -P --max-procs -t',
  },
  'sudo doas pkexec run0': {
    valued: '-u --user -g --group -h --host -p --prompt -C -D --chdir -R -r -t -T -U',
    folder: '-D --chdir',
  },
  'setsid busybox toybox unbuffer caffeinate arch fakeroot unshare chronic winpty wsl': {},
  'ionice strace ltrace xvfb-run': { valued: '-c -n -o -e -p -s' },
  'chroot taskset chrt': { skip: 1 },
  flock: { valued: '-w --timeout -E -c --command', skip: 1, scripts: '-c --command' },
  'su runuser script': { valued: '-c --command -s -u', skip: 1, scripts: '-c --command' },
  'watch parallel': { valued: '-n --interval -j --jobs', joins: true },
})

/** They find a project's own programs. A rule for one of them covers what it runs. */
const RUNNER =
  /^(npx|bunx|uvx|(npm|pnpm|yarn|bundle|direnv|mise) (exec|dlx|x)|(uv|poetry|pipenv|pdm|conda|pipx) run)$/

export interface Wrapped {
  /** The wrapper needs no approval of its own. */
  transparent: boolean
  /** The wrapper's own arguments. */
  own: string[]
  words: string[]
  scripts: string[]
  variables: [string, string][]
  folder?: string
  covered?: boolean
}

export function unwrap(program: string, { words: [, ...args], input }: Call): Wrapped | undefined {
  const runs = [[program], [program, args[0]]].find((start) => RUNNER.test(start.join(' ')))
  if (runs) {
    const options = new Options(args.slice(runs.length - 1), '-p --package --with -n -c --call', {
      leading: true,
    })
    return {
      transparent: false,
      own: args.slice(0, args.length - options.operands.length),
      words: options.operands,
      scripts: options.values('-c --call'),
      variables: [],
      covered: true,
    }
  }
  const wrapper = WRAPPERS.get(program)
  if (!wrapper) return undefined
  const { valued, skip = 0, harmless, scripts = '', joins, folder = '' } = wrapper
  const options = new Options(args, valued, { leading: true })
  if (program === 'command' && options.has('-v -V'))
    return { transparent: true, own: [], words: [], scripts: [], variables: [] }
  let words = options.operands.slice(skip)
  const late =
    scripts && skip > 0 && words[0]?.startsWith('-') ? new Options(words, valued).values(scripts) : []
  const variables: [string, string][] = []
  for (; /^(env|sudo)$/.test(program) && /^-$|=/.test(words[0] ?? ''); words = words.slice(1)) {
    const [name = '', ...value] = (words[0] ?? '').split('=')
    variables.push([name, value.join('=')])
  }
  const own = args.slice(0, args.length - words.length)
  const code = [...options.values(scripts), ...late]
  const common = { own, variables, folder: options.values(folder).at(-1) }
  if (joins)
    return {
      ...common,
      transparent: false,
      words: [],
      scripts: [words.join(' ').replace(/:::.*/s, COMPUTED)],
    }
  if (code.length > 0)
    return {
      ...common,
      transparent: false,
      words: [],
      scripts: program === 'env' ? [[...code, ...words].join(' ')] : code,
    }
  if (words.length === 0 && /^(sudo|doas|su)$/.test(program)) words = ['sh']
  if (program === 'xargs') words = withInput(words.length > 0 ? words : ['echo'], options, input.text)
  const transparent =
    harmless !== undefined && options.hasOnly(harmless) && words.length > 0 && !own.some(isComputed)
  return { ...common, transparent, words, scripts: [] }
}

function withInput(words: string[], options: Options, input: string): string[] {
  const unknown = input.includes(DOWNLOADED) ? DOWNLOADED : COMPUTED
  const [mark] = options.has('-i --replace') ? ['{}'] : options.values('-I -J')
  if (!mark) return [...words, ...(isComputed(input) ? [] : input.split(/\s+/).filter(Boolean)), unknown]
  const filled = isComputed(input) || input.trim().includes('\n') ? unknown : input.trim()
  if ((words.join(' ').split(mark).length - 1) * filled.length > MAX_FILLED) throw new TooComplex()
  return [...words.map((word) => word.split(mark).join(filled)), COMPUTED]
}

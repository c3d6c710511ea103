import { Options, tableOf } from './options'
import { forOptions } from './own-syntax'
import type { Use } from './part'

/** A program that only reads, unless its arguments say otherwise. */
interface Reader {
  /** What it does with its operands. `text`: they are no paths. */
  use: Use | 'text'
  /** Flags whose value is no path. */
  valued?: string
  /** Flags whose value is a file that it reads. */
  files?: string
  /** Flags that write, run a program, or read files that the command does not name. */
  harmful?: string
  /** Its first operand is a pattern or script, unless one of these flags gives it. */
  script?: string
  /** The flags that make it go into folders, or `always`. */
  recursive?: string
  accepts?(options: Options, scripts: string[]): boolean
}

const ADDRESS = String.raw`(?:\d+(?:~\d+)?|\$|\+\d+|/(?:[^/\\[\n]|\\.|\[[^\]/\\[\n]+\])*/I?)`
const SUBSTITUTIONS = ['/', '\\|', '#'].map(
  (end) =>
    String.raw`s${end}(?:[^${end}\\[\n]|\\.|\[[^\]${end}\\[\n]+\])*${end}(?:[^${end}\\\n]|\\.)*${end}[gpiI\d]*`,
)
const SED_STEP = `(?:${ADDRESS}(?:,${ADDRESS})? ?!?)?(?:[pdq=]|${SUBSTITUTIONS.join('|')})`
const PRINTING_SED = new RegExp(`^${SED_STEP}(?:; *${SED_STEP})*;?$`)

const SWITCH =
  /^--(no-.+|files.*|.+-(case|regexp|strings|number|match|matching|filename)|hidden|recursive|count|json|color|heading|multiline|pcre2|quiet|text)$/

const READERS = tableOf<Reader>({
  'echo true false : pwd whoami id uname nproc basename dirname seq sleep tr expr exit which type': {
    use: 'text',
  },
  printf: {
    use: 'text',
    accepts: ({ flags, operands }) => flags.length === 0 && !/%[^a-z%]*n/i.test(operands[0] ?? ''),
  },
  date: {
    use: 'text',
    valued: '-d --date -I',
    harmful: '-s --set -f --file -r --reference',
    // The value of -I is optional, so what follows it may be a flag.
    accepts: (options) =>
      options.operands.every((operand) => operand.startsWith('+')) &&
      !options.values('-I').some((value) => value.startsWith('-') && value !== '-u'),
  },
  hostname: { use: 'text', accepts: ({ flags, operands }) => flags.length + operands.length === 0 },
  'test [': { use: 'lists', harmful: '-v -R' },
  ls: { use: 'lists', valued: '--ignore --hide', harmful: '-L --dereference' },
  tree: {
    use: 'lists',
    valued: '-L -I -P',
    harmful: '-o -R -l --fromfile --fromtabfile --gitfile --infofile --hintro --houtro',
  },
  du: {
    use: 'lists',
    valued: '-d --max-depth --exclude',
    harmful: '--files0-from -X --exclude-from -L --dereference',
  },
  'stat realpath readlink df': { use: 'lists', valued: '--format --printf' },
  'cat tac nl rev paste comm cmp fold expand od column': { use: 'reads' },
  strings: { use: 'reads', accepts: ({ operands }) => !operands.some((operand) => operand.startsWith('@')) },
  'head tail': { use: 'reads', valued: '-n -c --lines --bytes' },
  wc: { use: 'reads', harmful: '--files0-from' },
  cut: { use: 'reads', valued: '-d -f -c -b --delimiter --output-delimiter' },
  'md5sum sha1sum sha256sum sha512sum shasum cksum': { use: 'reads', harmful: '-c --check' },
  file: { use: 'reads', harmful: '-C --compile -f --files-from -m --magic-file -z -Z --uncompress' },
  sort: {
    use: 'reads',
    valued: '-k -t --key --field-separator',
    harmful: '-o --output -T --temporary-directory --compress-program --files0-from --random-source -y',
  },
  'uniq xxd': { use: 'reads', accepts: ({ operands }) => operands.length < 2 },
  diff: {
    use: 'reads',
    valued: '-U -x --exclude',
    files: '-X --exclude-from --from-file --to-file',
    harmful: '-l --paginate',
    recursive: 'always',
  },
  'grep egrep fgrep': {
    use: 'reads',
    valued: '-e --regexp -A -B -C -m -d -D --max-count --include --exclude --exclude-dir --directories',
    files: '-f --file --exclude-from',
    harmful: '-R -S --dereference-recursive',
    script: '-e --regexp -f --file',
    recursive: '-r -R --recursive --dereference-recursive -d --directories',
  },
  rg: {
    use: 'reads',
    valued:
      '-e --regexp -A -B -C -m -M -g --glob --iglob -t --type -T --type-not --type-add -r --replace -d --max-depth --max-count --context --color --sort -j -E',
    files: '-f --file --ignore-file',
    harmful: '--pre --hostname-bin -L --follow -z --search-zip',
    script: '-e --regexp -f --file --files',
    recursive: 'always',
  },
  'ag ack': { use: 'reads', script: '', recursive: 'always', accepts: () => false },
  sed: {
    use: 'reads',
    valued: '-e --expression',
    files: '-f --file',
    script: '-e --expression -f --file',
    accepts: (options, scripts) =>
      options.hasOnly('-n -E -r -e --quiet --expression') &&
      scripts.every((script) => script.length < 2000 && PRINTING_SED.test(script)),
  },
  'awk gawk': {
    use: 'reads',
    valued: '-F -v',
    files: '-f',
    script: '-f',
    accepts: (options, scripts) =>
      options.hasOnly('-F -v') &&
      !scripts.some(
        (script) =>
          /system|getline|ENVIRON|ARG[CV]|SYMTAB|@|\\\n/.test(script) ||
          (script.includes('print') && /[>|]/.test(script.slice(script.indexOf('print')))),
      ),
  },
  jq: {
    use: 'reads',
    valued: '--indent',
    harmful: '-f --from-file -L --library-path --run-tests --rawfile --slurpfile',
    script: '-f --from-file',
    accepts: (_, scripts) =>
      !scripts.some((script) => /(?<![.\w])(env|import|include|modulemeta)\b|\$\s*ENV/.test(script)),
  },
})

export interface Reading {
  readOnly: boolean
  use: Use
  /** What it lists or reads. */
  paths: string[]
  /** Other files that it reads. */
  files: string[]
  scripts: string[]
  recursive: boolean
  /** It takes no paths, so its words may be computed. */
  textOnly: boolean
  options: Options
}

export function readingOf(program: string, args: string[]): Reading | undefined {
  const reader = READERS.get(program)
  if (!reader) return undefined
  const { use, valued = '', files = '', harmful = '', script, recursive = '' } = reader
  const options = new Options(forOptions(program, args), `${valued} ${files}`)
  const skipped = script !== undefined && !options.has(script) ? 1 : 0
  const scripts = [...options.operands.slice(0, skipped), ...options.values('-e --expression')]
  const goesDown = recursive === 'always' || options.has(recursive)
  const paths = use === 'text' ? [] : options.operands.slice(skipped)
  // In `rg --max-columns 80 word`, no operand is a path.
  const mayBeValues =
    script === undefined
      ? 0
      : options.flags.filter(
          ({ name, value }) => name.startsWith('--') && value === undefined && !SWITCH.test(name),
        ).length
  // To BSD's programs, all that follows the first operand is a path.
  const late = use === 'text' ? [] : args.filter((arg) => /^-.*\/\.\./s.test(arg))
  return {
    readOnly: !options.has(harmful) && (reader.accepts?.(options, scripts) ?? true) && late.length === 0,
    use:
      use === 'text' || (program === 'rg' && options.flags.some(({ name }) => name === '--files'))
        ? 'lists'
        : use,
    paths:
      (goesDown || /^(ls|tree|du)$/.test(program)) && paths.length <= mayBeValues ? [...paths, '.'] : paths,
    files: options.values(files),
    scripts,
    recursive: goesDown,
    textOnly:
      use === 'text' && (!reader.accepts || (program === 'printf' && /^[\x20-\x7e]+$/.test(args[0] ?? ''))),
    options,
  }
}

/** Yarn, pnpm, Cargo and the Java build tools are missing, as a project can choose the program that answers. */
const VERSIONED =
  /^(node|npm|deno|bun|python[\d.]*|pip3?|uv|ruby|perl|php|java|javac|go|gcc|g\+\+|clang|make|cmake|docker|gh|bash|zsh|curl|tsc|sqlite3|psql)$/

export function asksVersion(program: string, args: string[]): boolean {
  const short = /^(node|npm|bun|ruby|perl|php)$/.test(program)
    ? '-v'
    : program.startsWith('java')
      ? '-version'
      : program === 'go'
        ? 'version'
        : program.startsWith('p')
          ? '-V'
          : undefined
  return VERSIONED.test(program) && args.length === 1 && (args[0] === '--version' || args[0] === short)
}

import { FORK_BOMB, isForkBomb, RUNS_DOWNLOAD } from './catastrophes'
import { DOWNLOADED, FROM_FILE, isComputed } from './computed'
import { Options, setOf, tableOf } from './options'
import type { Concern } from './part'
import { type Call, unclear } from './survey'

const SHELLS = setOf('sh bash zsh dash ksh ash mksh fish csh tcsh')

/** The flags that give code, the flags that name a program in its place, and other flags with a value. */
const LANGUAGES = tableOf<[code: string, module: string, valued: string]>({
  'python pypy py': ['-c', '-m', '-W -X'],
  'node nodejs bun deno tsx ts-node': ['-e --eval -p --print', '', '-r --require --import --input-type'],
  perl: ['-e -E', '', '-I -M'],
  'ruby lua osascript rscript': ['-e', '', '-I -r'],
  php: ['-r', '-f', '-d'],
  'pwsh powershell iex invoke-expression': ['-c', '', ''],
})

const STANDARD_INPUT = /^(-|\/dev\/stdin|\/dev\/fd\/\d+|\/proc\/self\/fd\/0)$/
const STARTS_PROGRAMS = /\b(system|exec\w*|popen|spawn\w*|subprocess)\b/

/** The code that a shell or an interpreter is given. */
export interface Code {
  /** For a shell. */
  scripts: string[]
  /** Its `$1` and on. */
  args?: string[]
  /** The program adds nothing to what the scripts do. */
  transparent: boolean
  /** It runs in the calling shell, whose folder and variables it may change. */
  inPlace?: boolean
  /** Code in another language. */
  inline?: string
  concerns: Concern[]
}

export function codeOf(program: string, call: Call): Code | undefined {
  const args = call.words.slice(1)
  const plain = { scripts: [], transparent: false, concerns: [] }
  if (program === 'eval') return { ...shellCode(args.join(' ')), inPlace: true }
  if (program === 'trap')
    return { ...shellCode(args.find((arg) => !arg.startsWith('-')) ?? ''), transparent: false }
  if (program === 'alias') return { ...plain, scripts: args.flatMap((arg) => /=(.*)/s.exec(arg)?.[1] ?? []) }
  if (program === 'source' || program === '.') return scriptFile(args[0] ?? '', call)
  if (SHELLS.has(program)) {
    const options = new Options(
      args.map((arg) => arg.replace(/^\+(?=\w+$)/, '-')),
      '-o -O --rcfile --init-file',
      { leading: true },
    )
    const [first, , ...rest] = options.operands
    if (!options.has('-c')) return scriptFile(options.has('-s') ? '-' : (first ?? '-'), call)
    const code = shellCode(first ?? '')
    // Other shells read the same text in other ways.
    const isPlain =
      /^(ba)?sh$/.test(program) &&
      options.hasOnly('-c -e -u -x -l -o') &&
      options.values('-o').every((name) => name === 'pipefail') &&
      (program === 'bash' || !/\$['"]|&>|\[\[|\(\(/.test(first ?? ''))
    return { ...code, args: rest, transparent: code.transparent && isPlain }
  }

  const language = LANGUAGES.get(program.replace(/(?<![\d.])[\d.]+$/, ''))
  if (!language) return undefined
  const [code, module, valued] = language
  const options = new Options(
    args.map((arg) => (arg === '-pe' && program === 'node' ? '-p' : arg)),
    language.join(' '),
    { leading: true },
  )
  const given = options.values(code)
  const [file = '-'] = options.operands.filter((operand, at) => at > 0 || operand !== 'run')
  const readsInput = given.length === 0 && !options.has(module) && STANDARD_INPUT.test(file)
  const inline = readsInput ? call.input.text : given.join('\n')
  const runsInput = call.input.text.includes(DOWNLOADED) && /(?<![.\w])(exec|eval|Function)\b/.test(inline)
  if (
    runsInput ||
    inline.includes(DOWNLOADED) ||
    (given.length === 0 && !options.has(`${module} ${valued}`) && file === DOWNLOADED)
  )
    return { ...plain, concerns: [RUNS_DOWNLOAD] }
  return {
    ...plain,
    inline,
    concerns: isForkBomb(inline) ? [FORK_BOMB] : [],
  }
}

function shellCode(script: string): Code {
  if (script.includes(DOWNLOADED)) return { scripts: [], transparent: false, concerns: [RUNS_DOWNLOAD] }
  return { scripts: [script], transparent: !isComputed(script), concerns: [] }
}

function scriptFile(file: string, { input }: Call): Code {
  const fromInput = STANDARD_INPUT.test(file)
  const isMade = /^\/dev\/fd\/[1-9]/.test(file) && !input.text.includes(DOWNLOADED)
  if (isMade) return { scripts: [], transparent: false, concerns: [unclear("runs another command's output")] }
  const script = file === DOWNLOADED ? file : fromInput && input.text !== FROM_FILE ? input.text : ''
  return { ...shellCode(script), transparent: false }
}

/** The quoted pieces of code, among which are the paths that it opens. */
export function literalsIn(code: string): string[] {
  const literals = ["'", '"', '`'].flatMap((quote) => code.split(quote).slice(1, -1))
  return [...new Set(literals.filter((text) => text.length < 300 && !text.includes('\n')))].slice(0, 300)
}

/** Commands that code plainly hands to a shell. */
export function commandsIn(code: string): string[] {
  if (!STARTS_PROGRAMS.test(code)) return []
  const lists = code.match(/\[ ?["'](git|rm)["'][^\]\n]{0,300}\]/g) ?? []
  return [
    ...literalsIn(code).filter((text) => /^(sudo )?(git|rm|curl|wget|cat) [^'"`()]*$/.test(text)),
    ...lists.map((list) => list.replace(/[[\],()]/g, ' ')),
  ]
}

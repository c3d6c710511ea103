import { Options } from './options'

/** Any other flag of xxd counts as a file, since its versions differ on which take a value. */
const XXD_ALONE = /^-([abCdeEipru][a-z]*|[cglos][-+]?\d\w*)$/
const XXD_VALUED = /^-([cglnosR]|cols|len|name|seek)$/

/** For the programs that read their arguments in a way of their own: the same in a form that `Options` reads. */
export function forOptions(program: string, args: string[]): string[] {
  switch (program) {
    case 'jq':
      return withoutVariables(args)
    case 'tree':
      return withFlagsApart(args)
    // After the input, BSD's uniq and xxd take even a flag for the name of the output.
    case 'uniq': {
      const valued = '-f -s -w --skip-fields --skip-chars --check-chars'
      return ['--', ...new Options(args, valued, { leading: true }).operands]
    }
    case 'xxd': {
      let at = 0
      while (XXD_ALONE.test(args[at] ?? '') || XXD_VALUED.test(args[at] ?? ''))
        at += XXD_VALUED.test(args[at] ?? '') ? 2 : 1
      return ['--', ...args.slice(args[at] === '--' ? at + 1 : at)]
    }
    default:
      return args
  }
}

/** jq's `--arg name value`. */
function withoutVariables(args: string[]): string[] {
  const kept: string[] = []
  for (let at = 0; at < args.length; at++) {
    if (/^--arg(json)?$/.test(args[at] ?? '') && !kept.includes('--')) at += 2
    else kept.push(args[at] ?? '')
  }
  return kept
}

/** tree's `-Lo 2 out.txt` is `-L 2 -o out.txt`. Only the depth may be attached, as in `-L2`. */
function withFlagsApart(args: string[]): string[] {
  const spread: string[] = []
  const rest = args.toReversed()
  for (let arg = rest.pop(); arg !== undefined; arg = rest.pop()) {
    if (!/^-[^-]/.test(arg)) spread.push(arg)
    else
      for (const flag of arg.slice(1).match(/L\d+|./gs) ?? [])
        spread.push(`-${flag}`, ...(/^[LIPo]$/.test(flag) ? rest.splice(-1) : []))
  }
  return spread
}

import { diffChars } from 'diff'
import { bare } from '../names'

/** Words about a call, which ask for nothing. */
export const REMARK = /^(description|explanation|instruction|reason|reasoning|thoughts?|justification)$/i
/** Other agents' options, each set so that leaving it out does no more than the model asked for. */
const HARMLESS = [
  /^(append|dryrun)=false$/,
  /^(overwrite|recursive|force|confirm|createdirs|createdirectories|createparents)=true$/,
  /^(cwd|workdir|workingdir|workingdirectory)="\.\/?"$/,
]
const MAX_SLIPS = 2

export function asksNothing(key: string, value: unknown): boolean {
  const isUtf8 = key === 'encoding' && typeof value === 'string' && bare(value) === 'utf8'
  const isEmpty =
    value === null || value === '' || (typeof value === 'object' && Object.keys(value).length === 0)
  return isEmpty || REMARK.test(key) || isUtf8
}

/** `names` are the tool's own arguments. */
export function isHarmless(key: string, value: unknown, names: readonly string[]): boolean {
  const option = `${bare(key)}=${JSON.stringify(value)}`
  // A move never overwrites.
  if (option === 'overwrite=false') return names.includes('destination')
  return HARMLESS.some((sign) => sign.test(option))
}

/** The name that a key misses by a slip of the pen. Mere likeness, as of `depth` and `path`, would mislead. */
export function misspeltName(key: string, names: readonly string[]): string | undefined {
  return names.find((name) => diffChars(bare(key), bare(name), { maxEditLength: MAX_SLIPS }))
}

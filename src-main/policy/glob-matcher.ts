import { types } from 'node:util'
import { type Context, createContext, runInContext } from 'node:vm'
import picomatch from 'picomatch'

export const MAX_PATTERN_CHARS = 4096
/** A match that may take more steps than this is watched, which costs far more than an ordinary one does. */
const UNWATCHED_STEPS = 1e8
const LIMIT_MS = 200
/** A glob that fails on a path as short as this is itself at fault, and is not tried again. */
const ORDINARY_PATH_CHARS = 300

/** Undefined where there is no telling. */
export type GlobMatcher = (path: string) => boolean | undefined

/** picomatch builds a regular expression, and one as short as `*a*a*a*a*a*a*b` can backtrack for hours. */
export function globMatcher(glob: string, options: picomatch.PicomatchOptions): GlobMatcher {
  if (glob.length > MAX_PATTERN_CHARS) return () => undefined
  const matches = picomatch(glob, options)
  const stepsFor = worstCaseOf(glob)
  let isHopeless = false
  return (path) => {
    if (stepsFor(path) <= UNWATCHED_STEPS) return matches(path)
    if (isHopeless) return undefined
    const answer = watched(() => matches(path))
    isHopeless = answer === undefined && path.length <= ORDINARY_PATH_CHARS
    return answer
  }
}

/** The ways in which the wildcards and choices can share out a path, times its length. */
function worstCaseOf(glob: string): (path: string) => number {
  // Brackets are passed on to the expression, where they may repeat.
  if (/(?<!\\)[(+]|\\\\/.test(glob)) return () => Infinity
  const folders = glob.match(/(?<![^/])\*\*\//g)?.length ?? 0
  const stars = (glob.replace(/\/\*\*$/, '').match(/\*+/g)?.length ?? 0) - folders
  const choices = glob.split('{').reduce((product, group) => product * group.split(',').length, 1)
  return (path) => choices * path.split('/').length ** folders * path.length ** (stars + 1)
}

let context: Context | undefined

function watched(match: () => boolean): boolean | undefined {
  context ??= createContext()
  context.match = match
  // On a busy computer the time can pass with no work done, and that says nothing of the glob.
  for (const start = process.cpuUsage(); process.cpuUsage(start).user / 1000 < LIMIT_MS / 2;) {
    try {
      return runInContext('match()', context, { timeout: LIMIT_MS }) === true
    } catch (error) {
      // It is an Error of the other context, which `instanceof` does not know.
      if (!types.isNativeError(error) || !error.message.includes('timed out')) throw error
    }
  }
  return undefined
}

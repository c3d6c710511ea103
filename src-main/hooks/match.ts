import picomatch from 'picomatch'
import type { Hook } from '../config/schema'
import type { Request } from '../policy/request'
import { catchingRule } from '../policy/rules'

/** A name, perhaps with a pattern, which may itself hold a `|`. */
const ALTERNATIVE = /[^|,()\s]+(?:\(.*?\)(?=\s*(?:[|,]|$)))?/gs

/** `match` lists tool names, with `*` for any text, or rules, which catch calls as deny rules do. */
export function hookMatches({ match }: Hook, request: Request, workspace: string): boolean {
  if (match === undefined) return true
  return (match.match(ALTERNATIVE) ?? []).some((each) =>
    each.includes('*') && !each.includes('(')
      ? picomatch.isMatch(request.tool, each.replaceAll('.*', '*'))
      : catchingRule([each], { ...request, workspace }) !== undefined,
  )
}

import picomatch from 'picomatch'
import type { Hook, Hooks } from '../config/schema'
import type { Request } from '../policy/request'
import { isMcpName, namesMcpTool } from '../policy/rule-names'
import { catchingRule, ruleWarnings } from '../policy/rules'

/** A name, perhaps with a pattern, which may itself hold a `|`. */
const ALTERNATIVE = /[^|,()\s]+(?:\(.*?\)(?=\s*(?:[|,]|$)))?/gs

/** `match` lists tool names, with `*` for any text, or rules, which catch calls as deny rules do. */
export function hookMatches({ match }: Hook, request: Request, workspace: string): boolean {
  if (match === undefined) return true
  return (match.match(ALTERNATIVE) ?? []).some((each) =>
    isNamePattern(each)
      ? namesTool(each, request.tool) ||
        (request.mcp !== undefined && namesMcpTool(asGlob(each), request.mcp, { widely: true }))
      : catchingRule([each], { ...request, workspace }) !== undefined,
  )
}

/** A hook that waits for a tool that does not exist guards nothing, so the user has to hear of it. */
export function hookWarnings({ before_tool, after_tool }: Hooks, tools: readonly string[]): string[] {
  return [...before_tool, ...after_tool]
    .flatMap(({ match }) => match?.match(ALTERNATIVE) ?? [])
    .filter((each) => !isMcpName(each))
    .filter((each) =>
      isNamePattern(each)
        ? !tools.some((tool) => namesTool(each, tool))
        : ruleWarnings([each], tools).length > 0,
    )
    .map(
      (each) =>
        `A hook's match "${each}" names no tool, so it never applies. The tools are ${tools.join(', ')}.`,
    )
}

function isNamePattern(text: string): boolean {
  return text.includes('*') && !text.includes('(')
}

function namesTool(pattern: string, tool: string): boolean {
  return picomatch.isMatch(tool, asGlob(pattern))
}

function asGlob(pattern: string): string {
  return pattern.replaceAll('.*', '*')
}

import { resolve } from 'node:path'
import { nearestName } from '../nearest'
import { catchesCommand, COMMAND_TOOLS, parseCommandRule } from './command-rules'
import type { Use } from './commands/part'
import { allowsHost, catchesHost, HOST_TOOLS } from './hosts'
import type { Policy } from './policy'
import type { Effect, Request } from './request'
import { isMcpName, namesMcpTool } from './rule-names'
import { matchesPath, namesPath, type ParsedRule, parseRule } from './rule-syntax'

type Subject = Request & { workspace: string }

/** A path that is closed to one of these is closed to every tool with its effect, or the next would be a way round. */
const STANDS_FOR = new Map<string, Effect>([
  ['read_file', 'reads'],
  ['edit_file', 'writes'],
])

/** They change a file's content, and so fall under an allow rule of edit_file that names the file. */
export const CONTENT_TOOLS = ['edit_file', 'write_file', 'notebook_edit', 'spreadsheet', 'document_write']

export const PSEUDO_TOOLS = ['network', 'unsandboxed']

/** The rule that allows a call that is no command. Every path must be covered. */
export function allowingRule(rules: readonly string[], subject: Subject): string | undefined {
  const { paths, destination, workspace } = subject
  const parsed = rules.map(parseRule)
  const own = parsed.filter(({ tool }) => namesCall(tool, subject, false))
  if (destination) return own.find((rule) => allowsHost(rule, destination))?.rule
  const whole = own.find(({ pattern }) => pattern === undefined || (pattern === '*' && paths.length === 0))
  if (whole) return whole.rule
  const edits = CONTENT_TOOLS.includes(subject.tool) ? parsed.filter(({ tool }) => tool === 'edit_file') : []
  const matches = paths.map(
    (path) =>
      own.find((rule) => matchesPath(rule, workspace, path, { widely: false })) ??
      edits.find((rule) => namesPath(rule, workspace, path)),
  )
  return matches.every(Boolean) ? matches[0]?.rule : undefined
}

/** The deny or ask rule that catches the call. One path, or one part of a command, is enough. */
export function catchingRule(rules: readonly string[], subject: Subject): string | undefined {
  return rules.find(
    (rule) => catches(parseCommandRule(rule), subject) || caughtFile(rule, subject) !== undefined,
  )
}

function namesCall(name: string, { tool, mcp }: Request, widely: boolean): boolean {
  return name === tool || (mcp !== undefined && namesMcpTool(name, mcp, { widely }))
}

function catches(rule: ParsedRule, subject: Subject): boolean {
  const { tool, effects, command, parts = [], destination, workspace } = subject
  const isOwn = namesCall(rule.tool, subject, true)
  const isForCommand =
    isOwn || COMMAND_TOOLS.includes(rule.tool) || (rule.tool === 'unsandboxed' && subject.unsandboxed)
  if (command !== undefined)
    return (
      Boolean(isForCommand) &&
      catchesCommand(rule, rule.tool === 'unsandboxed' ? rule.tool : tool, command, parts)
    )
  if (rule.pattern === undefined || (isOwn && rule.pattern === '*')) return isOwn
  if (destination) return HOST_TOOLS.includes(rule.tool) && catchesHost(rule, destination)
  const applies = isOwn || effects.some((effect) => effect === STANDS_FOR.get(rule.tool))
  const guessed = subject.mcp?.paths.map((path) => resolve(workspace, path)) ?? []
  const paths = [...subject.paths, ...(subject.spellings ?? []), ...(subject.holds ?? []), ...guessed]
  return applies && paths.some((path) => matchesPath(rule, workspace, path, { widely: true }))
}

/** The file of a command that a path rule catches. */
export function caughtFile(rule: string, { parts = [], workspace }: Subject): string | undefined {
  const parsed = parseRule(rule)
  return parts
    .flatMap(({ touches }) => touches)
    .flatMap(({ path, spelled, use }) => (closes(parsed, use) ? [path, spelled] : []))
    .find((path) => matchesPath(parsed, workspace, path, { widely: true }))
}

/** A test of whether a deny or ask rule keeps a file from this use. */
export function closedByRule({ deny, ask, workspace }: Policy, use: Use): (path: string) => boolean {
  const rules = [...deny, ...ask].map(parseRule).filter((rule) => closes(rule, use))
  return (path) => rules.some((rule) => matchesPath(rule, workspace, path, { widely: true }))
}

function closes({ tool }: ParsedRule, use: Use): boolean {
  return tool === 'read_file' || (tool === 'edit_file' && (use === 'writes' || use === 'uses'))
}

/** A rule for a tool that does not exist protects nothing, so the user has to hear of it. A server's tools are not known yet. */
export function ruleWarnings(rules: readonly string[], tools: readonly string[]): string[] {
  const known = [...tools, ...PSEUDO_TOOLS]
  return rules
    .map(parseRule)
    .filter(({ tool }) => !known.includes(tool) && !isMcpName(tool))
    .map(({ rule, tool }) => {
      const nearest = nearestName(tool, known)
      const hint = nearest ? `Did you mean ${nearest}?` : `The tools are ${tools.join(', ')}.`
      return `The rule ${rule} has no effect: there is no tool named ${tool}. ${hint}`
    })
}

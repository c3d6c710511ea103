import { homedir } from 'node:os'
import { isAbsolute } from 'node:path'
import picomatch from 'picomatch'
import { nearestName } from '../nearest'
import { displayPath, slashed } from '../workspace/paths'
import type { Effect, Request } from './request'

export interface Rules {
  allow: readonly string[]
  ask: readonly string[]
  deny: readonly string[]
}

type Subject = Request & { workspace: string }

interface ParsedRule {
  rule: string
  tool: string
  pattern: string | undefined
}

const OLDER_NAMES = new Map([['search_files', 'ripgrep_search']])

/** A path that is closed to one of these is closed to every tool with its effect, or the next would be a way round. */
const STANDS_FOR = new Map<string, Effect>([
  ['read_file', 'reads'],
  ['edit_file', 'writes'],
])

/** Anything that could join a second command to the first, or send its output elsewhere. */
const SHELL_SYNTAX = /[;&|<>()`$\n\r]/

/** The rule that allows the call. Every path must be covered, and a wildcard never covers a second command. */
export function allowingRule(rules: readonly string[], subject: Subject): string | undefined {
  const { paths, command, workspace } = subject
  const candidates = rules.map(parseRule).filter(({ tool }) => tool === subject.tool)
  const whole = candidates.find(({ pattern }) => pattern === undefined || pattern === command)
  if (whole) return whole.rule
  if (command !== undefined) {
    if (SHELL_SYNTAX.test(command)) return undefined
    return candidates.find(({ pattern = '' }) => matchesWildcards(pattern, command.trim()))?.rule
  }
  const matches = paths.map((path) =>
    candidates.find(({ pattern = '' }) => matchesPath(pattern, workspace, path, { widely: false })),
  )
  return matches.every(Boolean) ? matches[0]?.rule : undefined
}

/** The deny or ask rule that catches the call. One path, or one part of a command, is enough. */
export function catchingRule(rules: readonly string[], subject: Subject): string | undefined {
  const { effects, command, workspace } = subject
  const paths = [...subject.paths, ...(subject.spellings ?? [])]
  const parts = command === undefined ? [] : [command, ...command.split(SHELL_SYNTAX)]
  return rules.map(parseRule).find(({ tool, pattern }) => {
    const own = tool === subject.tool
    if (pattern === undefined) return own
    if (own && parts.some((part) => matchesWildcards(pattern, part.trim().replace(/\s+/g, ' ')))) return true
    const applies = own || effects.some((effect) => effect === STANDS_FOR.get(tool))
    return applies && paths.some((path) => matchesPath(pattern, workspace, path, { widely: true }))
  })?.rule
}

/** A rule for a tool that does not exist protects nothing, so the user has to hear of it. */
export function ruleWarnings(rules: readonly string[], tools: readonly string[]): string[] {
  return rules
    .map(parseRule)
    .filter(({ tool }) => !tools.includes(tool))
    .map(({ rule, tool }) => {
      const nearest = nearestName(tool, tools)
      const hint = nearest ? `Did you mean ${nearest}?` : `The tools are ${tools.join(', ')}.`
      return `The rule ${rule} has no effect: there is no tool named ${tool}. ${hint}`
    })
}

function parseRule(rule: string): ParsedRule {
  const [, name = '', pattern] = /^([^(]+)(?:\((.*)\))?$/s.exec(rule) ?? []
  return { rule, tool: OLDER_NAMES.get(name) ?? name, pattern }
}

/** `widely` reads the pattern as .gitignore would, in any case: a bare name at any depth, a folder with all in it. */
function matchesPath(
  pattern: string,
  workspace: string,
  path: string,
  { widely }: { widely: boolean },
): boolean {
  const glob = slashed(pattern.replace(/^~(?=[\\/])/, () => homedir())).replace(/(?<=.)\/+$/, '')
  const relative = slashed(displayPath(workspace, path))
  if (!widely) return picomatch.isMatch(isAbsolute(glob) ? slashed(path) : relative, glob, { dot: true })

  const matches = (text: string, start: string): boolean =>
    picomatch.isMatch(text, [start, `${start}/**`], { dot: true, nocase: true })
  if (!isAbsolute(glob)) return matches(relative, glob.includes('/') ? glob : `**/${glob}`)
  return matches(slashed(path), glob) || (glob.length > 1 && matches(relative, glob.slice(1)))
}

/** In a command, `*` stands for any text, slashes included. */
function matchesWildcards(pattern: string, text: string): boolean {
  const [first = '', ...rest] = pattern.split('*')
  const last = rest.pop()
  if (last === undefined) return text === first
  if (!text.startsWith(first)) return false
  let at = first.length
  for (const piece of rest) {
    const found = text.indexOf(piece, at)
    if (found < 0) return false
    at = found + piece.length
  }
  return text.length - last.length >= at && text.endsWith(last)
}

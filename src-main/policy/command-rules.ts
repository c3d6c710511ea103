import { Options } from './commands/options'
import type { Part } from './commands/part'
import { MAX_PATTERN_CHARS } from './glob-matcher'
import { matchesWildcards, type ParsedRule, parseRule } from './rule-syntax'

export const COMMAND_TOOLS = ['shell_execute', 'git_command']

/** Anything that could join a second command to the first, or send its output elsewhere. */
const SHELL_SYNTAX = /[;&|<>()`$\n\r]/

/** A rule of git_command leaves out the word git. */
export function parseCommandRule(rule: string): ParsedRule {
  const parsed = parseRule(rule)
  const { tool, pattern } = parsed
  return tool === 'git_command' && pattern !== undefined
    ? { ...parsed, pattern: `git ${pattern.replace(/^git /, '')}` }
    : parsed
}

/** A last " *" also stands for no arguments. */
export function matchesText({ pattern = '', literal }: ParsedRule, text: string): boolean {
  if (pattern === text || literal) return pattern === text
  return (
    matchesWildcards(pattern, text) ||
    (pattern.endsWith(' *') && matchesWildcards(pattern.slice(0, -2), text))
  )
}

export function isWhole({ pattern }: ParsedRule, command: string): boolean {
  return pattern?.trim() === command.trim()
}

/** Whether the rule is the part's text, or its wrapper's, with no wildcard at work. */
export function isExact({ pattern }: ParsedRule, { text, outer, plain }: Part): boolean {
  return plain && pattern !== undefined && [text, ...outer].includes(pattern)
}

export function allowsPart(rule: ParsedRule, part: Part): boolean {
  const { pattern } = rule
  if (pattern === undefined || isExact(rule, part)) return true
  const program = part.spellings[0]?.[0]
  // Redirects and the shell's own constructs have no program, and no wildcard stands for them.
  if (program === undefined || part.inherits) return false
  if (matchesText(rule, part.text)) return part.plain || pattern !== part.text
  // `sudo apt *` means apt, but `find *` does not mean what find runs.
  return (
    pattern.split(/[\s'"*]+/).includes(program) &&
    part.outer.some((text) => !SHELL_SYNTAX.test(text) && matchesText(rule, text))
  )
}

/** For a deny or ask rule: any part, in any spelling. */
export function catchesCommand(
  rule: ParsedRule,
  tool: string,
  command: string,
  parts: readonly Part[],
): boolean {
  if (rule.pattern === undefined) {
    const isGit = ({ spellings }: Part): boolean => spellings.some(([program]) => program === 'git')
    return rule.tool === tool || parts.some((part) => isGit(part) === (rule.tool === 'git_command'))
  }
  // It would be tried on each of thousands of pieces.
  if (!rule.literal && rule.pattern.length > MAX_PATTERN_CHARS) return true
  const spellings = parts.flatMap((part) => part.spellings)
  const texts = [
    command,
    ...command.split(SHELL_SYNTAX),
    ...parts.map(({ text }) => text),
    ...spellings.map((words) => words.join(' ')),
  ]
  if (
    [...new Set(texts)].some(
      (text) => matchesText(rule, text.trim()) || matchesText(rule, text.trim().replace(/\s+/g, ' ')),
    )
  )
    return true
  return !rule.literal && spellings.some((words) => matchesInAnyOrder(rule, words))
}

const SAME_FLAGS = new Map([
  ['--recursive', '-r'],
  ['-R', '-r'],
  ['--force', '-f'],
])

/** `rm -rf *` catches `rm -f -r x`, and `npm publish *` catches `npm --silent publish`. */
function matchesInAnyOrder(rule: ParsedRule, words: string[]): boolean {
  const pattern = rule.pattern ?? ''
  const [wanted, given] = [
    new Options(pattern.replace(/\*$(?<= -[\w-]+\*)/, ' *').split(/\s+/)),
    new Options(words),
  ]
  const namesOf = ({ flags }: Options): string[] =>
    flags.map(({ name, value }) => (SAME_FLAGS.get(name) ?? name) + (value === undefined ? '' : `=${value}`))
  const flags = namesOf(given)
  const hasFlags = namesOf(wanted).every((name) => flags.some((flag) => matchesWildcards(name, flag)))
  return (
    hasFlags &&
    (pattern.endsWith('*') || flags.length === wanted.flags.length) &&
    matchesText({ ...rule, pattern: wanted.operands.join(' ') }, given.operands.join(' '))
  )
}

import picomatch from 'picomatch'

export interface Rules {
  allow: readonly string[]
  ask: readonly string[]
  deny: readonly string[]
}

export interface RuleSubject {
  tool: string
  /** Rules on the paths of read_file then hold too, or a search would be a way round them. */
  reads?: boolean
  /** Relative to the workspace, or absolute outside it. */
  paths: readonly string[]
  command?: string
}

const OLDER_NAMES: Record<string, string> = { search_files: 'ripgrep_search' }

/** Anything that could join a second command to the first, or send its output elsewhere. */
const SHELL_SYNTAX = /[;&|<>()`$\n\r]/

/** The rule that allows the call. Every path must be covered, and a wildcard never covers a second command. */
export function allowingRule(
  rules: readonly string[],
  { tool, paths, command }: RuleSubject,
): string | undefined {
  const candidates = rulesFor(rules, tool)
  const whole = candidates.find(({ pattern }) => pattern === undefined || pattern === command)
  if (whole) return whole.rule
  if (command !== undefined) {
    if (SHELL_SYNTAX.test(command)) return undefined
    return candidates.find(({ pattern = '' }) => matchesWildcards(pattern, command.trim()))?.rule
  }
  const matches = paths.map((path) =>
    candidates.find(({ pattern = '' }) => matchesPath(pattern, path, false)),
  )
  return matches.every(Boolean) ? matches[0]?.rule : undefined
}

/** The deny or ask rule that catches the call. One path, or one part of a command, is enough. */
export function catchingRule(rules: readonly string[], subject: RuleSubject): string | undefined {
  const { tool, reads, paths, command } = subject
  const parts = command === undefined ? [] : [command, ...command.split(SHELL_SYNTAX)]
  const onReading = reads ? rulesFor(rules, 'read_file').filter(({ pattern }) => pattern !== undefined) : []
  return [...rulesFor(rules, tool), ...onReading].find(
    ({ pattern }) =>
      pattern === undefined ||
      parts.some((part) => matchesWildcards(pattern, part.trim().replace(/\s+/g, ' '))) ||
      paths.some((path) => matchesPath(pattern, path, true)),
  )?.rule
}

function rulesFor(rules: readonly string[], tool: string): { rule: string; pattern: string | undefined }[] {
  return rules.flatMap((rule) => {
    const [, name = '', pattern] = /^([^(]+)(?:\((.*)\))?$/s.exec(rule) ?? []
    return name === tool || OLDER_NAMES[name] === tool ? [{ rule, pattern }] : []
  })
}

function matchesPath(pattern: string, path: string, ignoreCase: boolean): boolean {
  return pattern !== '' && picomatch.isMatch(path, pattern, { dot: true, nocase: ignoreCase })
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

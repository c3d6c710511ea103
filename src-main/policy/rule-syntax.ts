import { homedir } from 'node:os'
import { isAbsolute, resolve } from 'node:path'
import { displayPath, slashed } from '../workspace/paths'
import { type GlobMatcher, globMatcher } from './glob-matcher'

export interface ParsedRule {
  rule: string
  tool: string
  /** Without its `=`. */
  pattern: string | undefined
  /** The pattern began with `=`, and has no wildcards. */
  literal: boolean
}

const OLDER_NAMES = new Map([['search_files', 'ripgrep_search']])
const MAX_COMPILED = 2000

export function parseRule(rule: string): ParsedRule {
  const [, name = '', mark, pattern] = /^([^(]+)(?:\((=?)(.*)\))?$/s.exec(rule) ?? []
  return { rule, tool: OLDER_NAMES.get(name) ?? name, pattern, literal: mark === '=' }
}

/** Whether the pattern is this one path, written out. */
export function namesPath({ pattern, literal }: ParsedRule, workspace: string, path: string): boolean {
  if (pattern === undefined) return false
  if (literal) return resolve(workspace, pattern) === path
  return !/[*?]/.test(pattern) && resolve(workspace, withHome(pattern)) === path
}

/** `widely` reads the pattern as .gitignore would, in any case: a bare name at any depth, a folder with all in it. */
export function matchesPath(
  { pattern = '', literal }: ParsedRule,
  workspace: string,
  path: string,
  { widely }: { widely: boolean },
): boolean {
  if (literal) {
    const named = resolve(workspace, pattern)
    return widely
      ? `${slashed(path)}/`.toLowerCase().startsWith(`${slashed(named)}/`.toLowerCase())
      : named === path
  }
  if (pattern === '') return false
  const glob = slashed(withHome(pattern)).replace(/(?<=[^/]|^\/)\/+$/, '')
  const relative = slashed(displayPath(workspace, path))
  if (!widely) return matcherOf(glob, false)(isAbsolute(glob) ? slashed(path) : relative) === true
  if (!isAbsolute(glob)) return mayMatch(glob.includes('/') ? glob : `**/${glob}`, relative)
  return mayMatch(glob, slashed(path)) || (glob.length > 1 && mayMatch(glob.slice(1), relative))
}

/** Where there is no telling, a rule that forbids holds. */
function mayMatch(glob: string, path: string): boolean {
  return matcherOf(glob, true)(path) !== false || matcherOf(`${glob}/**`, true)(path) !== false
}

const compiled = new Map<string, GlobMatcher>()

/** Kept, as a search asks for each file. */
function matcherOf(glob: string, nocase: boolean): GlobMatcher {
  if (compiled.size > MAX_COMPILED) compiled.clear()
  const key = `${nocase} ${glob}`
  const matcher = compiled.get(key) ?? globMatcher(glob, { dot: true, nocase })
  compiled.set(key, matcher)
  return matcher
}

function withHome(pattern: string): string {
  return pattern.replace(/^~(?=[\\/])/, () => homedir())
}

/** `*` stands for any text, slashes included. */
export function matchesWildcards(pattern: string, text: string): boolean {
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

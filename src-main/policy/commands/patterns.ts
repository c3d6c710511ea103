// A word is expanded as a pattern: text in which a backslash marks each character that was quoted.
import { readdir } from 'node:fs/promises'
import { unlessCode } from '../../workspace/paths'
import { UNREADABLE } from '../find-files'
import { globMatcher } from '../glob-matcher'
import { isSensitive } from '../sensitive'
import { COMPUTED, isComputed } from './computed'
import { locate, remember, spend, type Survey, TooComplex, type World } from './survey'

const MAX_BRACE_WORDS = 1000
const MAX_RANGE = 100
const MAX_MATCHES = 1000
/** More of them can make a regular expression backtrack for minutes. */
const MAX_STARS = 4

/** Keeps `""` a word. */
export const EMPTY = '\\\0'

export function escaped(text: string): string {
  return text.replace(/[\\*?[\]{},~ \t\n]/g, '\\$&')
}

export function unescaped(pattern: string): string {
  return pattern.replace(/\\(.)/gs, '$1').replaceAll('\0', '')
}

/** The same length, with only the unquoted characters left. */
function live(pattern: string): string {
  return pattern.replace(/\\./gs, '__')
}

export function isGlob(pattern: string): boolean {
  const bare = live(pattern)
  return /[*?]/.test(bare) || (bare.includes('[') && bare.lastIndexOf(']') > bare.indexOf('['))
}

export function splitFields(pattern: string): string[] {
  return [...live(pattern).matchAll(/[^ \t\n]+/g)].map(({ 0: field, index }) =>
    pattern.slice(index, index + field.length),
  )
}

export function expandBraces(survey: Survey, pattern: string): string[] {
  const done: string[] = []
  const waiting = [pattern]
  for (let next = waiting.pop(); next !== undefined; next = waiting.pop()) {
    spend(survey, next.length)
    const choices = firstChoices(next)
    if (choices) waiting.push(...choices.reverse())
    else done.push(next)
    if (done.length + waiting.length > MAX_BRACE_WORDS) throw new TooComplex()
  }
  return done
}

function firstChoices(pattern: string): string[] | undefined {
  const open: number[][] = []
  for (const { 0: mark, index } of live(pattern).matchAll(/[{,}]/g)) {
    if (mark === '{') open.push([index])
    else open.at(-1)?.push(index)
    const cuts = mark === '}' ? open.pop() : undefined
    if (!cuts) continue
    const pieces = cuts.slice(1).map((end, at) => pattern.slice((cuts[at] ?? 0) + 1, end))
    const choices = pieces.length > 1 ? pieces : range(pieces[0] ?? '')
    if (choices && choices.length > MAX_BRACE_WORDS) throw new TooComplex()
    if (choices) return choices.map((choice) => pattern.slice(0, cuts[0]) + choice + pattern.slice(index + 1))
  }
  return undefined
}

function range(text: string): string[] | undefined {
  const [, from, to, step] = /^(-?\d+|[a-z])\.\.(-?\d+|[a-z])(\.\.-?\d+)?$/i.exec(text) ?? []
  if (from === undefined || to === undefined) return undefined
  const letters = /[a-z]/i.test(from)
  const [first = 0, last = 0] = [from, to].map((end) => (letters ? end.charCodeAt(0) : Number(end)))
  if (step || /(^|\.)-?0\d/.test(text) || !(last >= first && last - first < MAX_RANGE)) return [COMPUTED]
  return Array.from({ length: last - first + 1 }, (_, at) =>
    letters ? escaped(String.fromCharCode(first + at)) : String(first + at),
  )
}

/** As in the shell, a pattern that matches nothing stands for itself. */
export async function expandGlob(
  survey: Survey,
  { cwd, dotglob }: World,
  pattern: string,
): Promise<string[]> {
  if (!isGlob(pattern) || isComputed(pattern)) return [unescaped(pattern)]
  let found = ['']
  let cut = false
  const segments = pattern.replaceAll(EMPTY, '').split(/\\?\//)
  for (const [index, segment] of segments.entries()) {
    const end = index < segments.length - 1 ? '/' : ''
    if (!isGlob(segment)) {
      found = found.map((start) => start + unescaped(segment) + end)
      continue
    }
    const matches = nameMatcher(segment, dotglob ?? false)
    // Before version 5.2, bash lets such a pattern match `..`.
    cut ||= /^\\?\.(\**(\?\**)?$|\[|\.\*)/.test(segment)
    const lists = found.map(async (start) => {
      const { path } = await locate(survey, cwd, start || '.')
      const names = await remember(survey, `list ${path}`, () => unlessCode(readdir(path), UNREADABLE))
      return (names ?? [])
        .filter(matches)
        .sort()
        .map((name) => start + name + end)
    })
    found = (await Promise.all(lists)).flat()
    cut ||= found.length > MAX_MATCHES
    found = found.filter((path, at) => at < MAX_MATCHES || isSensitive(`/${path}`))
  }
  const places = await Promise.all(found.map((path) => locate(survey, cwd, path)))
  const existing = isGlob(segments.at(-1) ?? '') ? found : found.filter((_, at) => places[at]?.exists)
  return [...(existing.length > 0 ? existing : [unescaped(pattern)]), ...(cut ? [COMPUTED] : [])]
}

export function nameMatcher(glob: string, dot = true): (name: string) => boolean {
  const simple = glob.replace(/\\.|\*+|[()|+"]/gs, (found) =>
    found[0] === '*' ? '*' : found[0] === '\\' ? found.replace(/^\\(?=\w)/, '') : `\\${found}`,
  )
  if (live(simple).split('*').length - 1 > MAX_STARS || simple.length > 1000) throw new TooComplex()
  if (simple === '') return () => false
  const matches = globMatcher(simple, {
    dot: true,
    posix: true,
    nobrace: true,
    noextglob: true,
    nonegate: true,
    windows: false,
  })
  return (name) => {
    const answer = (dot || !name.startsWith('.') || /^\\?\./.test(glob)) && matches(name)
    if (answer === undefined) throw new TooComplex()
    return answer
  }
}

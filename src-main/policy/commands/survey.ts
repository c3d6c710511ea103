import { realpath } from 'node:fs/promises'
import { homedir } from 'node:os'
import { isAbsolute, resolve, sep } from 'node:path'
import type { Pacer } from '../../workspace/pacer'
import { isInside, resolvePath, unlessCode } from '../../workspace/paths'
import { UNREADABLE } from '../find-files'
import { isLent } from '../guards'
import type { Policy } from '../policy'
import { isComputed, shown } from './computed'
import type { Concern, Part } from './part'

/** One state that the shell may be in. Branches and loops give several. */
export interface World {
  cwd: string
  variables: Readonly<Record<string, string>>
  /** `$1` and on, where they are known. */
  args?: readonly string[]
  dotglob?: boolean
  /** The last `cd` failed here. */
  failed?: boolean
}

/** What is known of the data in a pipe. */
export interface Stream {
  text: string
  /** Paths among it. */
  names: string[]
  /** Patterns that stand for the paths in it. */
  globs: string[]
}

/** Where a piece of a script runs. */
export interface Frame {
  input: Stream
  output: Stream
  outer: readonly string[]
  /** A rule for the program that runs it is enough, as with npx. */
  covered?: boolean
}

/** A program with its expanded words. */
export interface Call extends Frame {
  words: string[]
  text: string
  plain: boolean
  world: World
  /** The patterns among its words, before they were expanded. */
  globs: string[]
  /** It is given variables that may change what a program does. */
  altered: boolean
  /** The paths in its input become its arguments, as under xargs. */
  takesNames?: boolean
}

export interface Place {
  path: string
  spelled: string
  exists: boolean
}

/** The state of one command's inspection. */
export interface Survey {
  policy: Policy
  command: string
  environment: NodeJS.ProcessEnv
  parts: Part[]
  steps: number
  /** Of the text that has been expanded, searched or compared. */
  chars: number
  pacer: Pacer
  /** What earlier parts do to git before a later one runs. */
  git: { settings: string[]; staged: boolean }
  remembered: Map<string, Promise<unknown>>
  runScript(code: string, world: World, frame: Frame): Promise<World[]>
  runCall(call: Call): Promise<World[]>
}

/** Thrown where a command is past the limits of the inspection. */
export class TooComplex extends Error {}

const MAX_STEPS = 12_000
const MAX_CHARS = 4_000_000

export async function step(survey: Survey): Promise<void> {
  if (++survey.steps > MAX_STEPS) throw new TooComplex()
  if (survey.pacer.due) await survey.pacer.rest()
}

/** A short command can make long values, so steps alone do not bound the work. */
export function spend(survey: Survey, chars: number): void {
  survey.chars += chars
  if (survey.chars > MAX_CHARS) throw new TooComplex()
}

export function stream(text = ''): Stream {
  return { text, names: [], globs: [] }
}

export function addPart(survey: Survey, frame: Frame, part: Partial<Part> & { text: string }): Part {
  const added: Part = {
    spellings: [],
    need: 'run',
    plain: false,
    touches: [],
    concerns: [],
    ...part,
    outer: frame.outer,
    text: shown(part.text),
  }
  if (frame.covered) added.need = 'nothing'
  survey.parts.push(added)
  return added
}

export function unclear(why: string): Concern {
  return {
    level: 'explicit',
    reason: `${why}, so Loom cannot tell what it would run. Write the command out plainly.`,
  }
}

export function remember<Value>(survey: Survey, key: string, find: () => Promise<Value>): Promise<Value> {
  if (!survey.remembered.has(key)) survey.remembered.set(key, find())
  return survey.remembered.get(key) as Promise<Value>
}

/** Git Bash writes C:\ as /c/. */
export function nativePath(word: string): string {
  return process.platform === 'win32' ? word.replace(/^\/([a-z])(\/|$)/i, '$1:/') : word
}

export function locate(survey: Survey, cwd: string, word: string): Promise<Place> {
  const given = nativePath(word)
  // Not joined, as `..` after a link does not undo the link.
  const whole = isAbsolute(given) ? given : cwd + sep + given
  return remember(survey, `place ${whole}`, async () => {
    const spelled = resolve(whole)
    // The command's own /proc/self is not Loom's.
    const own = /^\/proc\/(?:self|thread-self)\/cwd(\/.*)?$/.exec(spelled)
    if (own) return locate(survey, cwd, `.${own[1] ?? ''}`)
    if (isComputed(whole) || whole.length > 4096) return { path: spelled, spelled, exists: false }
    const real = await unlessCode(realpath(whole), [...UNREADABLE, 'EISDIR', 'UNKNOWN'])
    if (real !== undefined) return { path: real, spelled, exists: true }
    const ahead = await unlessCode(resolvePath(cwd, whole), ['tool_failed'])
    return { path: ahead?.absolute ?? spelled, spelled, exists: false }
  })
}

/** Whether a command may read there unasked. */
export function isNear(policy: Policy, path: string): boolean {
  return !isComputed(path) && (isInside(policy.workspace, path) || isLent(policy, path))
}

export function homeOf({ variables }: World): string {
  return variables.HOME ?? homedir()
}

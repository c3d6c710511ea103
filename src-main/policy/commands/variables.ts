import { resolve } from 'node:path'
import { COMPUTED, DOWNLOADED, UNSET } from './computed'
import { Options, setOf } from './options'
import { type Call, homeOf, isNear, locate, nativePath, type Survey, TooComplex, type World } from './survey'

const MAX_WORLDS = 12
/** Each assignment copies them all. */
const MAX_VARIABLES = 500

/** These change how a program talks, not what it runs. */
export const HARMLESS_VARIABLE =
  /^(CI|LANG|LANGUAGE|LC_[A-Z]+|TZ|TERM|COLUMNS|NO_COLOR|FORCE_COLOR|NODE_ENV|DEBUG|RUST_BACKTRACE|RUST_LOG|PYTHONUNBUFFERED|PYTHONDONTWRITEBYTECODE|GIT_(AUTHOR|COMMITTER)_(NAME|EMAIL|DATE))$/

const STEERING_VARIABLE =
  /^(.*PATH|IFS|HOME|ENV|(OLD)?PWD|PS\d|GLOBIGNORE|EXECIGNORE|SHELLOPTS|POSIXLY_CORRECT|OPTIND|S?RANDOM|SECONDS|HISTCMD|TMPDIR|TEXTDOMAIN.*|BASH.*|GIT_.*|LD_.*|DYLD_.*)$/

/** Without `export`, a variable reaches other programs only if the environment has it already. */
export function isOwnVariable({ environment }: Survey, name: string): boolean {
  return HARMLESS_VARIABLE.test(name) || (!STEERING_VARIABLE.test(name) && environment[name] === undefined)
}

export function assign(world: World, name: string, value: string): World {
  if (Object.keys(world.variables).length > MAX_VARIABLES) throw new TooComplex()
  return {
    ...world,
    variables: { ...world.variables, [name]: value },
    ...(name === 'GLOBIGNORE' && { dotglob: true }),
  }
}

/** In characters, with some for the upkeep of each variable. */
export function sizeOf(worlds: World[]): number {
  const texts = worlds.flatMap(({ cwd, variables, args = [] }) => [
    cwd,
    ...Object.entries(variables).flat(),
    ...args,
  ])
  return texts.reduce((size, text) => size + text.length + 20, 0)
}

/** Without repeats. Where they are too many, what differs between them counts as computed. */
export function merged(...groups: World[][]): World[] {
  const worlds = [...new Map(groups.flat().map((world) => [JSON.stringify(world), world])).values()]
  const [first] = worlds
  if (!first || worlds.length <= MAX_WORLDS) return worlds
  const names = new Set(worlds.flatMap(({ variables }) => Object.keys(variables)))
  const variables = Object.fromEntries(
    [...names].map((name) => {
      const value = first.variables[name] ?? COMPUTED
      return [name, worlds.every((world) => world.variables[name] === value) ? value : COMPUTED]
    }),
  )
  const folders = [...new Set(worlds.map(({ cwd }) => cwd))]
  const kept =
    folders.length > MAX_WORLDS
      ? [...folders.slice(0, MAX_WORLDS - 1), resolve(first.cwd, COMPUTED)]
      : folders
  return kept.map((cwd) => ({ cwd, variables, dotglob: worlds.some(({ dotglob }) => dotglob) }))
}

const DECLARES = setOf('export declare typeset local readonly')
const FILLS = setOf('read mapfile readarray getopts unset let')

export interface Change {
  worlds: World[]
  harmless: boolean
}

/** What a command of the shell's own does to the commands after it. Undefined for any other. */
export async function changeOf(survey: Survey, call: Call): Promise<Change | undefined> {
  const {
    words: [name = '', ...args],
    world,
  } = call
  if (name === 'cd' || name === 'pushd') return changeFolder(survey, world, args)
  if (name === 'popd')
    return { worlds: [{ ...world, cwd: world.variables.OLDPWD ?? world.cwd }], harmless: false }
  if (name === 'shopt')
    return { worlds: [{ ...world, dotglob: world.dotglob || args.includes('dotglob') }], harmless: false }
  if (name === 'shift')
    return {
      worlds: [{ ...world, args: args.length > 0 ? undefined : world.args?.slice(1) }],
      harmless: false,
    }
  if (name === 'set') {
    const harmless =
      args.length > 0 && args.every((arg) => /^([-+][eux]+o?|-o|pipefail|errexit|nounset)$/.test(arg))
    return { worlds: [harmless ? world : { ...world, args: undefined }], harmless }
  }
  if (DECLARES.has(name)) {
    const pairs = args.map((arg) => /^(\w+)=(.*)$/s.exec(arg))
    const changed = pairs.reduce(
      (next, pair) => (pair ? assign(next, pair[1] ?? '', pair[2] ?? '') : next),
      world,
    )
    return {
      worlds: [changed],
      harmless:
        name === 'export' &&
        args.length > 0 &&
        pairs.every((pair) => HARMLESS_VARIABLE.test(pair?.[1] ?? '')),
    }
  }
  if (!FILLS.has(name) && !(name === 'printf' && args[0]?.startsWith('-v'))) return undefined
  const value = call.input.text.includes(DOWNLOADED) ? DOWNLOADED : COMPUTED
  const names = args.flatMap((arg) => /^(?:-v)?([a-z_]\w*)/i.exec(arg)?.[1] ?? [])
  return { worlds: [names.reduce((next, each) => assign(next, each, value), world)], harmless: false }
}

async function changeFolder(survey: Survey, world: World, args: string[]): Promise<Change> {
  const options = new Options(args.filter((arg) => arg !== UNSET))
  const [given = homeOf(world)] = options.operands
  const target = given === '-' ? (world.variables.OLDPWD ?? COMPUTED) : nativePath(given)
  const place = await locate(survey, world.cwd, options.has('-P') ? target : resolve(world.cwd, target))
  const moved = { ...assign(world, 'OLDPWD', world.cwd), cwd: options.has('-P') ? place.path : place.spelled }
  const enters =
    options.operands.length < 2 &&
    options.hasOnly('-P -L') &&
    (await locate(survey, place.path, './.')).exists
  return {
    worlds: enters ? [moved] : [moved, { ...world, failed: true }],
    harmless: isNear(survey.policy, place.path),
  }
}

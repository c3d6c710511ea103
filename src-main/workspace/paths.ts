import { readlink, realpath } from 'node:fs/promises'
import { homedir } from 'node:os'
import { dirname, isAbsolute, join, parse, relative, resolve, sep } from 'node:path'
import { LoomError, systemCode } from '../errors'

const MAX_LINKS = 40

/** Nothing can be reached through such a name. Whoever uses the path meets the same error and reports it. */
const DEAD_ENDS = ['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM', 'ENAMETOOLONG']

export interface ResolvedPath {
  /** With no link among its parents, and spelled as on the disk. */
  absolute: string
  /** Relative with `/` inside the workspace, else absolute. */
  display: string
  inside: boolean
}

/**
 * Where a path really leads, whether or not anything is there yet. `..` after a link means what it does to
 * the system. With `followLinks` off, a link at the end of the path stands for itself.
 */
export async function resolvePath(
  workspace: string,
  given: string,
  { followLinks = true }: { followLinks?: boolean } = {},
): Promise<ResolvedPath> {
  if (given.includes('\0')) throw new LoomError('tool_failed', 'A path cannot hold a NUL character.')
  let { current, names } = startOf(workspace, expandHome(given))
  // `join` would take `..` out, and musl keeps a doubled slash at the start.
  const whole = (current.endsWith(sep) ? current : current + sep) + names.join(sep)
  // Most paths lead somewhere, and the system then answers in one call.
  const real = followLinks && names.length > 0 && (await realPathOf(whole))
  if (real) [current, names] = [real, []]
  let links = 0
  for (let name = names.shift(); name !== undefined; name = names.shift()) {
    if (name === '..') {
      current = dirname(current)
      continue
    }
    const next = join(current, name)
    const target = await unlessCode(readlink(next), [...DEAD_ENDS, 'EINVAL', 'UNKNOWN'])
    if (target === undefined) {
      current = (await realPathOf(next)) ?? next
    } else if (names.length === 0 && !followLinks) {
      current = next
    } else {
      if (++links > MAX_LINKS) throw new LoomError('tool_failed', `${given} leads into a loop of links.`)
      const jump = startOf(current, target)
      current = jump.current
      names = [...jump.names, ...names]
    }
  }
  return { absolute: current, display: displayPath(workspace, current), inside: isInside(workspace, current) }
}

/** Some Windows drives cannot give a real path, and say EISDIR or UNKNOWN. */
function realPathOf(path: string): Promise<string | undefined> {
  return unlessCode(realpath(path), [...DEAD_ENDS, 'ELOOP', 'EISDIR', 'UNKNOWN'])
}

/** Both are absolute and real. A folder counts as inside itself. */
export function isInside(folder: string, path: string): boolean {
  if (path.startsWith(folder + sep) && !path.includes('..')) return true
  const route = relative(folder, path)
  return route !== '..' && !route.startsWith(`..${sep}`) && !isAbsolute(route)
}

export function displayPath(workspace: string, absolute: string): string {
  if (!isInside(workspace, absolute)) return absolute
  return slashed(relative(workspace, absolute)) || '.'
}

export function slashed(path: string): string {
  return path.split(sep).join('/')
}

function expandHome(path: string): string {
  return path === '~' || path.startsWith('~/') || path.startsWith(`~${sep}`)
    ? homedir() + path.slice(1)
    : path
}

function startOf(folder: string, path: string): { current: string; names: string[] } {
  // Windows takes `..` out of a path before it looks at any link.
  const spelled = process.platform === 'win32' ? resolve(folder, path) : path
  const { root } = parse(spelled)
  const names = spelled.slice(root.length).split(sep)
  return { current: root || folder, names: names.filter((name) => name !== '' && name !== '.') }
}

/** Undefined where the call fails with one of these system codes. */
export async function unlessCode<T>(call: Promise<T>, codes: readonly string[]): Promise<T | undefined> {
  try {
    return await call
  } catch (error) {
    if (codes.includes(systemCode(error) ?? '')) return undefined
    throw error
  }
}

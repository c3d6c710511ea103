import { lstat, readdir, readFile } from 'node:fs/promises'
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path'
import { isInside } from '../workspace/paths'
import { entriesOf, kindOf, realPathOf, realPathsOf } from './disk'
import { allowsAt, upperFirst, type Wall } from './walls'

const RUN = '/run'

/** Drives, and the system of a container's host. */
const FILES_IN_RUN = ['/run/media', '/run/mount', '/run/host/usr', '/run/wrappers']

/** Often mounted into a container, whose own list then lacks its sockets. */
const DISPLAYS = '/tmp/.X11-unix'

const BOUND = /^\w+: (?:\w+ ){5} *\d+ ([^@\n].*)$/gm

export interface Seclusion {
  walls: Wall[]
  /** Symbolic links to make anew in a hidden folder, each with its target. */
  links: Map<string, string>
}

/**
 * On Linux, a Unix socket takes calls even through a read-only mount, and tsx or Python need sockets of their own.
 * So /run is hidden, and each socket elsewhere, but for the ways out in the command's folder. Those without a file
 * belong to a network, which the command lacks.
 */
export async function hideSockets(
  { walls: given, folder: own }: { walls: Wall[]; folder: string },
  env: NodeJS.ProcessEnv,
  confinedRoot: boolean,
): Promise<Seclusion> {
  const { links, folders } = await neededInRun(env)
  const hidden = (await kindOf(RUN)) === 'folder' ? [RUN] : []
  const walls: Wall[] = [
    ...hidden.map((path) => ({ path, allows: 'nothing' as const, folder: true })),
    ...folders.map((path) => ({ path, allows: 'read' as const, folder: true })),
  ].filter(({ path }) => !given.some((wall) => isInside(wall.path, path)))
  walls.push(...given)

  const shows = (path: string): boolean => dirname(path) !== own && allowsAt(walls, path) !== 'nothing'
  for (const path of await socketsAmong((await socketNames(env)).filter(shows))) {
    if (shows(path) && !(confinedRoot && (await isShutToRoot(dirname(path)))))
      walls.push({ path, allows: 'nothing', folder: false })
  }
  return { walls: upperFirst(walls), links: new Map([...links].filter(([path]) => !shows(path))) }
}

/** NixOS reaches its programs through links in /run, and fnm puts one there for each shell's PATH. */
async function neededInRun(
  env: NodeJS.ProcessEnv,
): Promise<Pick<Seclusion, 'links'> & { folders: string[] }> {
  const top = (await entriesOf(RUN)).filter((entry) => entry.isSymbolicLink())
  const onPath = (env.PATH ?? '').split(delimiter).filter((path) => path.startsWith(`${RUN}/`))
  const programs = onPath.map((path) => resolve(path)).sort()
  const links = new Map<string, string>()
  const folders = await realPathsOf(FILES_IN_RUN)
  for (const path of [...top.map(({ name }) => join(RUN, name)), ...programs]) {
    const target = await realPathOf(path)
    if (!target || [...links.keys()].some((link) => isInside(link, path))) continue
    if (target !== path) links.set(path, target)
    if (programs.includes(path)) folders.push(target)
  }
  return { links, folders: [...new Set(folders)].filter((path) => path.startsWith(`${RUN}/`)) }
}

async function socketNames(env: NodeJS.ProcessEnv): Promise<string[]> {
  const rows = (await readFile('/proc/net/unix', 'utf8')).matchAll(BOUND)
  const names = [...new Set([...rows].map(([, name = '']) => name))]
  const relative = names.filter((name) => !isAbsolute(name))
  // A relative name is from its program's folder.
  const pids = relative.length > 0 ? (await readdir('/proc')).filter(Number) : []
  const folders = await realPathsOf(pids.map((pid) => `/proc/${pid}/cwd`))
  const named = [env.SSH_AUTH_SOCK, env.DOCKER_HOST?.replace('unix://', '')]
  return [
    ...[...names, ...named].filter((name) => name !== undefined).filter(isAbsolute),
    ...folders.flatMap((folder) => relative.map((name) => join(folder, name))),
    ...(await socketsIn(DISPLAYS)),
  ]
}

/** One that is gone may have another name by now: ssh makes its own under a passing one. */
async function socketsAmong(names: string[]): Promise<string[]> {
  const kinds = await Promise.all(names.map(async (name) => kindOf((await realPathOf(name)) ?? name)))
  const folders = new Set(names.filter((_name, index) => !kinds[index]).map(dirname))
  const renamed = (await Promise.all([...folders].map(socketsIn))).flat()
  return realPathsOf([...names.filter((_name, index) => kinds[index] === 'socket'), ...renamed])
}

async function socketsIn(folder: string): Promise<string[]> {
  return (await entriesOf(folder)).filter((entry) => entry.isSocket()).map(({ name }) => join(folder, name))
}

/** In a user namespace, root cannot enter another user's private folder, and bubblewrap would fail there. */
async function isShutToRoot(folder: string): Promise<boolean> {
  const { uid, gid, mode } = await lstat(folder)
  if (uid !== 0 && !(mode & (gid === 0 ? 0o010 : 0o001))) return true
  return folder !== '/' && isShutToRoot(dirname(folder))
}

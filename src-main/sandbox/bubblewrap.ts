import { writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { generateProxyEnvVars } from '@anthropic-ai/sandbox-runtime/dist/sandbox/sandbox-utils.js'
import { quote } from '@anthropic-ai/sandbox-runtime/dist/utils/shell-quote.js'
import type { Entrance, Launch } from '../shell/enclosure'
import { isInside } from '../workspace/paths'
import { PROXY_PORT } from './ports'
import { isolationArguments, type LinuxPrograms } from './probe'
import relays from './relays.sh?raw'
import { hideSockets, type Seclusion } from './sockets'
import type { Wall } from './walls'

/** The library's list has the private networks too, which a command could then not ask for. */
const OWN_HOSTS = 'localhost,127.0.0.1,::1,0.0.0.0'

/** node-pty leaves the terminals of other commands open in its children. */
const CLOSE_INHERITED =
  'for fd in /proc/self/fd/*; do fd=${fd##*/}; [ "$fd" -le 2 ] || eval "exec $fd>&-"; done'

export interface Layout {
  walls: Wall[]
  /** Hidden files that show another's content instead. */
  standIns: Map<string, string>
  /** The command's own, with its sockets. */
  folder: string
  /** Ports of the host's loopback. */
  ports: number[]
  /** Whether a `PortLink` gives orders. */
  linked: boolean
}

/**
 * The library's own wrapper cannot serve: it takes the terminal away, and it guards a fixed list of names under the
 * process's folder by creating them there.
 */
export async function enterBubblewrap(
  { bwrap, socat, bash, userNamespace }: LinuxPrograms,
  { command, cwd, env }: Launch,
  layout: Layout,
): Promise<Entrance> {
  const { folder, ports, linked } = layout
  const [options, info] = [join(folder, 'options'), join(folder, 'info')]
  const seclusion = await hideSockets(layout, env, userNamespace && process.geteuid?.() === 0)
  const mounts = mountsFor(seclusion, layout)
  await writeFile(options, [...mounts, ...isolationArguments(userNamespace), '--chdir', cwd, ''].join('\0'))
  const loopback = command.includes('127.0.0.1') ? '127.0.0.1' : 'localhost'
  const settings = [socat, folder, String(PROXY_PORT), loopback, ports.join(' '), linked ? 'yes' : '']
  // Passed as a variable, so that `pkill -f` does not find a port's number or a word of the script.
  const script = `set -- ${quote(settings)} "$@"\n${relays}`
  const start = [bwrap, '--args', '4', '--info-fd', '5', bash, '-c', 'eval "$LOOM_RELAYS"', 'loom']
  const proxies = generateProxyEnvVars(PROXY_PORT, undefined, undefined, undefined, true).map((line) => {
    const [name = '', ...value] = line.split('=')
    return [name, value.join('=')] as const
  })
  return {
    command,
    env: {
      ...env,
      ...Object.fromEntries(proxies),
      NO_PROXY: OWN_HOSTS,
      no_proxy: OWN_HOSTS,
      LOOM_RELAYS: script,
    },
    launcher: `${CLOSE_INHERITED}; exec ${quote(start)} "$@" 4<${quote([options])} 5>${quote([info])}`,
  }
}

function mountsFor({ walls, links }: Seclusion, { walls: planned, standIns }: Layout): string[] {
  // A move across two mounts is a copy, which undo cannot tell from a new file. So there are as few as can be.
  const isNeedless = ({ path, allows }: Wall): boolean =>
    allows === 'write' &&
    walls.findLast((above) => above.path !== path && isInside(above.path, path))?.allows === 'write'
  const mounts = walls
    .filter((wall) => !isNeedless(wall))
    .flatMap(({ path, allows, folder }) => {
      if (allows !== 'nothing') return [allows === 'write' ? '--bind' : '--ro-bind', path, path]
      // Devices are off in such a mount, so opening the file fails. It never reads as empty. With /dev/null, a
      // program that watches the file, such as Vite, would see each write to that device as a change.
      return folder ? ['--tmpfs', path] : ['--ro-bind', standIns.get(path) ?? '/dev/full', path]
    })
  const sealed = walls.filter(({ allows, folder }) => allows === 'nothing' && folder)
  // Any other pin is for the socket of another program, which may quit and remove its folder at any moment.
  const needed = new Set(pinsFor(planned))
  return [
    ...['--ro-bind', '/', '/', '--dev', '/dev'],
    ...pinsFor(walls).flatMap((path) => [needed.has(path) ? '--ro-bind' : '--ro-bind-try', path, path]),
    ...mounts,
    ...[...links].flatMap(([path, target]) => ['--symlink', target, path]),
    ...sealed.flatMap(({ path }) => ['--remount-ro', path]),
  ]
}

/**
 * A wall would be no use if a folder above it could be moved away. A mount point cannot be, even where a later
 * mount covers it, and so these add no boundary for the files in them.
 */
function pinsFor(walls: Wall[]): string[] {
  const writable = walls.filter(({ allows }) => allows === 'write')
  const pins = new Set<string>()
  for (const start of walls.map(({ path, allows }) => (allows === 'write' ? path : dirname(path)))) {
    const movable = (path: string): boolean => writable.some((wall) => isInside(wall.path, dirname(path)))
    for (let path = start; path !== '/' && movable(path); path = dirname(path)) pins.add(path)
  }
  return [...pins].sort((a, b) => a.length - b.length)
}

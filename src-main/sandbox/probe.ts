import { execFile } from 'node:child_process'
import { readFile } from 'node:fs/promises'
import { promisify } from 'node:util'
import { messageOf } from '../errors'
import { findProgram } from '../shell/shell'
import { cutLine } from '../workspace/lines'
import { unlessCode } from '../workspace/paths'

const PROBE_LIMIT_MS = 10_000
const APPARMOR_SWITCH = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns'

/** None of these gets past a mount. */
const FILE_RIGHTS = ['CAP_DAC_OVERRIDE', 'CAP_FOWNER', 'CAP_CHOWN']

/** Found once, so that no command can put another in their place while Loom runs. */
export interface Programs {
  git: string | undefined
  /** Undefined on macOS. */
  linux?: LinuxPrograms
}

export interface LinuxPrograms {
  bwrap: string
  socat: string
  bash: string
  /** False for a root who needs none. In one, it could not write or unpack other users' files. */
  userNamespace: boolean
}

export type Probe = Programs | { problem: string }

/** Starts a real, empty sandbox. Never rejects, and does not load the library. */
export async function probe(env: NodeJS.ProcessEnv): Promise<Probe> {
  try {
    const git = await findProgram('git', env)
    if (process.platform === 'linux') return { git, linux: await probeLinux(env) }
    if (process.platform !== 'darwin') return { problem: 'Loom has a sandbox only on Linux and macOS.' }
    await start('/usr/bin/sandbox-exec', ['-p', '(version 1)(allow default)', '/usr/bin/true'], async () => {
      return 'Loom cannot use it from inside another sandbox.'
    })
    return { git }
  } catch (error) {
    return { problem: messageOf(error) }
  }
}

/** These come after the mounts. There is no new session: the command keeps its terminal, which is its own. */
export function isolationArguments(userNamespace: boolean): string[] {
  const namespaces = ['--unshare-pid', '--unshare-net', '--unshare-ipc']
  const rights = userNamespace ? ['--unshare-user'] : FILE_RIGHTS.flatMap((right) => ['--cap-add', right])
  return [...namespaces, '--die-with-parent', '--cap-drop', 'ALL', ...rights, '--proc', '/proc']
}

async function probeLinux(env: NodeJS.ProcessEnv): Promise<LinuxPrograms> {
  const [bwrap, socat, bash] = await Promise.all(
    ['bwrap', 'socat', 'bash'].map((name) => findProgram(name, env)),
  )
  if (!bwrap || !socat || !bash) {
    const names = [!bwrap && 'bubblewrap', !socat && 'socat', !bash && 'bash'].filter(Boolean)
    throw new Error(
      `The sandbox needs ${names.join(' and ')}. On Debian or Ubuntu, run "sudo apt-get install ${names.join(' ')}", then restart Loom.`,
    )
  }
  const attempt = async (userNamespace: boolean): Promise<LinuxPrograms> => {
    const mounts = ['--ro-bind', '/', '/', '--dev', '/dev']
    await start(bwrap, [...mounts, ...isolationArguments(userNamespace), bash, '-c', ':'], adviceOnLinux)
    return { bwrap, socat, bash, userNamespace }
  }
  // A container's root may lack the right to do without.
  return process.geteuid?.() === 0 ? attempt(false).catch(() => attempt(true)) : attempt(true)
}

async function adviceOnLinux(): Promise<string> {
  const restricted = await unlessCode(readFile(APPARMOR_SWITCH, 'utf8'), ['ENOENT', 'EACCES'])
  return restricted?.trim() === '1'
    ? 'Ubuntu restricts user namespaces. Allow them with "sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0", then restart Loom.'
    : 'It needs user namespaces, which containers and some systems turn off. Allow them, then restart Loom.'
}

async function start(program: string, args: string[], advice: () => Promise<string>): Promise<void> {
  try {
    await promisify(execFile)(program, args, { cwd: '/', env: {}, timeout: PROBE_LIMIT_MS })
  } catch (error) {
    const said = error instanceof Error && 'stderr' in error ? String(error.stderr).trim() : ''
    const cause = cutLine(said || `${program} failed`, 200)
    throw new Error(`The sandbox cannot start (${cause}). ${await advice()}`, { cause: error })
  }
}

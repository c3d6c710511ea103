import { wrapCommandWithSandboxMacOS } from '@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js'
import { quote } from '@anthropic-ai/sandbox-runtime/dist/utils/shell-quote.js'
import type { Entrance, Launch } from '../shell/enclosure'
import { isInside } from '../workspace/paths'
import type { Wall } from './walls'

const DEVICES = [
  '/dev/null',
  '/dev/zero',
  '/dev/tty',
  '/dev/stdout',
  '/dev/stderr',
  '/dev/fd',
  '/dev/dtracehelper',
]
const OWN_HOSTS = 'localhost,127.0.0.1,::1'

export function enterSeatbelt(
  { shell, command, env }: Launch,
  walls: Wall[],
  proxy: { port: number; token: string | undefined },
): Entrance {
  const at = (...kinds: Wall['allows'][]): string[] =>
    walls.filter(({ allows }) => kinds.includes(allows)).map(({ path }) => path)
  const within = (folders: string[]) => (path: string) => folders.some((folder) => isInside(folder, path))
  // In Seatbelt a denial of writes has no exceptions.
  const unwritable = at('read', 'nothing').filter((path) => !at('write').some(within([path])))
  // The library names a temporary folder of its own, and keeps private networks from the proxy.
  const variables = [`TMPDIR=${env.TMPDIR ?? '/tmp'}`, `NO_PROXY=${OWN_HOSTS}`, `no_proxy=${OWN_HOSTS}`]
  const wrapped = inEmptyFolder(() =>
    wrapCommandWithSandboxMacOS({
      command: `export ${quote(variables)}; loom_command=$LOOM_ENCLOSED; unset LOOM_ENCLOSED; eval "$loom_command"`,
      binShell: shell.path,
      needsNetworkRestriction: true,
      httpProxyPort: proxy.port,
      proxyAuthToken: proxy.token,
      allowLocalBinding: true,
      allowPty: true,
      // Go checks certificates through a service of the system.
      enableWeakerNetworkIsolation: true,
      readConfig: {
        denyOnly: [],
        literalDenyOnly: at('nothing'),
        literalAllowWithinDeny: at('read', 'write').filter(within(at('nothing'))),
      },
      writeConfig: {
        allowOnly: [],
        denyWithinAllow: [],
        literalAllowOnly: [...at('write'), ...DEVICES],
        literalDenyWithinAllow: unwritable,
      },
    }),
  )
  return { command: `exec ${wrapped}`, env: { ...env, LOOM_ENCLOSED: command } }
}

/** The library denies writes to names such as .vscode anywhere under the process's folder, which may be the root. */
function inEmptyFolder(wrap: () => string): string {
  const { cwd } = process
  process.cwd = () => '/var/empty'
  try {
    return wrap()
  } finally {
    process.cwd = cwd
  }
}

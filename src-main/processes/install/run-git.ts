import { spawn } from 'node:child_process'
import { LoomError } from '../../errors'
import { commandEnvironment } from '../../shell/environment'
import { gitSettings } from '../../shell/git-settings'
import { signalProcess } from '../../shell/process-tree'
import { findProgram } from '../../shell/shell'
import { startWatched } from '../../shell/watchdog'
import { killTree } from '../../shell/windows-job'
import { SOURCE_LIMITS, sourceTooLarge } from './entry'
import type { Remote } from './source'

const MAX_SAID_CHARS = 2000
const WITH_LOGIN = 'loom-source'
const IS_WINDOWS = process.platform === 'win32'

/** Set where Loom was started by a hook of git's, and about another repository. */
const OTHER_REPOSITORY =
  /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|NAMESPACE|SHALLOW_FILE|QUARANTINE_PATH|.*OBJECT_DIRECTOR.*|TRACE.*)$/

const NO_PROMPTS = { GIT_ASKPASS: '', SSH_ASKPASS_REQUIRE: 'never', GCM_INTERACTIVE: 'never' }

/** Git ran and failed. The message is what it said. */
export class GitFailure extends Error {}

export type Git = (args: string[], input?: string) => Promise<Buffer[]>

/** What git's command line calls the repository. */
export function nameFor({ url, address }: Remote): string {
  return address === url ? url : WITH_LOGIN
}

/** The user's git, with their credentials and url.insteadOf, for a bare repository in `folder`. */
export async function openGit(
  folder: string,
  { url, address }: Remote,
  userEnv: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<Git> {
  const program = await findProgram(IS_WINDOWS ? 'git.exe' : 'git', userEnv)
  if (program === undefined)
    throw new LoomError(
      'download_failed',
      'Installing from a repository needs git, and there is none on the PATH. Install git, or download the repository as a .zip and install that.',
    )
  const inherited = Object.entries(commandEnvironment(userEnv, []))
  // A login stays off the command line, and away from the helpers, which would store it.
  const login = {
    [`remote.${WITH_LOGIN}.url`]: address,
    ...(/:\/\/[^/]*:[^/]*@/.test(address) && { 'credential.helper': '' }),
  }
  const env = {
    ...Object.fromEntries(inherited.filter(([name]) => !OTHER_REPOSITORY.test(name))),
    ...(address !== url && gitSettings(userEnv, login)),
    ...NO_PROMPTS,
    GIT_DIR: folder,
    GIT_ALLOW_PROTOCOL: 'https:http:ssh:git:file',
    LC_ALL: 'C',
  }
  const settings = [
    `core.hooksPath=${folder}/no-hooks`,
    'core.fsmonitor=false',
    'credential.interactive=false',
    'fetch.unpackLimit=1',
    'gc.auto=0',
    'maintenance.auto=false',
  ].flatMap((setting) => ['-c', setting])

  return async (args, input) => {
    signal.throwIfAborted()
    // In a session of its own, ssh has no terminal to ask on, and all of it can be ended at once.
    const { child, dismiss } = startWatched((marked) =>
      spawn(program, [...settings, ...args], {
        cwd: folder,
        env: { ...env, ...marked },
        detached: !IS_WINDOWS,
        windowsHide: true,
      }),
    )
    const end = (): void => {
      if (child.pid !== undefined)
        void (IS_WINDOWS ? killTree(child.pid) : signalProcess(-child.pid, 'SIGKILL'))
      // An ssh that stays to share its connection would hold these open.
      for (const stream of [child.stdout, child.stderr]) stream.destroy()
    }
    const chunks: Buffer[] = []
    let [bytes, said] = [0, '']
    child.stdout.on('data', (chunk: Buffer) =>
      (bytes += chunk.length) > SOURCE_LIMITS.bytes ? end() : chunks.push(chunk),
    )
    child.stderr
      .setEncoding('utf8')
      .on('data', (text: string) => (said = (said + text).slice(0, MAX_SAID_CHARS)))
    // A git that ends without reading tells why by its exit code.
    child.stdin.on('error', () => undefined).end(input)
    signal.addEventListener('abort', end)
    const code = await new Promise((resolve, reject) =>
      child.on('close', resolve).on('error', reject),
    ).finally(() => {
      signal.removeEventListener('abort', end)
      dismiss()
    })
    signal.throwIfAborted()
    if (bytes > SOURCE_LIMITS.bytes) throw sourceTooLarge()
    if (code !== 0) throw new GitFailure(said)
    return chunks
  }
}

import { spawn } from 'node:child_process'
import abandon from './abandon.sh?raw'
import hangUp from './hang-up.sh?raw'

/** The read ends when Loom's end of the pipe closes, as it does at any death. So nothing polls. */
const ABANDON = `${abandon}mark=$1 job=$2; read nothing; abandon`

export interface Watchdog {
  dismiss(): void
}

/** Ends a process group that has no supervisor, and all that carry its mark, if Loom is killed. Not for Windows. */
export function startWatchdog(mark: string, group: number, onError: (error: Error) => void): Watchdog {
  return watch(ABANDON, [mark, String(group)], onError)
}

/** Ends a shell and its jobs if Loom is killed. No hang-up comes while another of Loom's children holds the terminal open. */
export function startHangUpWatchdog(shell: number, onError: (error: Error) => void): Watchdog {
  return watch(hangUp, [String(shell)], onError)
}

function watch(script: string, args: string[], onError: (error: Error) => void): Watchdog {
  const child = spawn('/bin/sh', ['-c', 'eval "$LOOM_WATCHDOG"', 'loom', ...args], {
    cwd: '/',
    env: { PATH: '/usr/bin:/bin', LOOM_WATCHDOG: script },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  })
  child.on('error', onError)
  return { dismiss: () => void child.kill('SIGKILL') }
}

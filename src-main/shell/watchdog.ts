import { spawn } from 'node:child_process'
import abandon from './abandon.sh?raw'

/** The read ends when Loom's end of the pipe closes, as it does at any death. So nothing polls. */
const SCRIPT = `${abandon}mark=$1 job=$2; read nothing; abandon`

export interface Watchdog {
  dismiss(): void
}

/** Ends a process group that has no supervisor, and all that carry its mark, if Loom is killed. Not for Windows. */
export function startWatchdog(mark: string, group: number, onError: (error: Error) => void): Watchdog {
  const child = spawn('/bin/sh', ['-c', 'eval "$LOOM_WATCHDOG"', 'loom', mark, String(group)], {
    cwd: '/',
    env: { PATH: '/usr/bin:/bin', LOOM_WATCHDOG: SCRIPT },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  })
  child.on('error', onError)
  return { dismiss: () => void child.kill('SIGKILL') }
}

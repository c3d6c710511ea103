import { type ChildProcess, spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import abandon from './abandon.sh?raw'
import hangUp from './hang-up.sh?raw'
import { KEEPER_MARK } from './keepers'

/** The last read ends when Loom's end of the pipe closes, as it does at any death. So nothing polls. */
const ABANDON = `${abandon}mark=$1; read job; read nothing; abandon`

export interface Watchdog {
  dismiss(): void
}

export interface Watched<Child> extends Watchdog {
  child: Child
  /** The name of the variable that the program and its children have. */
  mark: string
}

/**
 * Starts a program that has no supervisor. If Loom is killed before it dismisses the watchdog, that ends the program's
 * group and all that it started. `start` must add `marked` to the environment. Windows has no watchdog.
 */
export function startWatched<Child extends ChildProcess>(
  start: (marked: NodeJS.ProcessEnv) => Child,
  onError = (error: Error): void => process.emitWarning(error),
): Watched<Child> {
  const mark = `LOOM_CHILD_${randomBytes(8).toString('hex')}`
  // First, so that the program is never without it.
  const watchdog = process.platform === 'win32' ? undefined : watch(ABANDON, mark, onError)
  const dismiss = (): void => void watchdog?.kill('SIGKILL')
  try {
    const child = start({ [mark]: '1' })
    if (child.pid === undefined) dismiss()
    else watchdog?.stdin?.on('error', onError).write(`${child.pid}\n`)
    return { child, mark, dismiss }
  } catch (error) {
    dismiss()
    throw error
  }
}

/** Ends a shell and its jobs if Loom is killed. No hang-up comes while another of Loom's children holds the terminal open. */
export function startHangUpWatchdog(shell: number, onError: (error: Error) => void): Watchdog {
  const watchdog = watch(hangUp, String(shell), onError)
  return { dismiss: () => void watchdog.kill('SIGKILL') }
}

function watch(script: string, argument: string, onError: (error: Error) => void): ChildProcess {
  return spawn('/bin/sh', ['-c', 'eval "$LOOM_WATCHDOG"', 'loom', argument], {
    cwd: '/',
    env: { PATH: '/usr/bin:/bin', LOOM_WATCHDOG: script, [KEEPER_MARK]: '1' },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  }).on('error', onError)
}
